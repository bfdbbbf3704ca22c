apiVersion: v2
name: plumecast
description: Explained 48 h air-quality forecasts. It needs a PostgreSQL and a Redis of your own.
version: 0.2.0
appVersion: "0.2.0"
