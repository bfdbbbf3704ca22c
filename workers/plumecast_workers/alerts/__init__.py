"""From forecasts and measurements to alerts, and from alerts to subscribers."""
