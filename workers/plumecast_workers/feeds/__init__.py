"""Sources of measurements and weather. Each converts to UTC hour starts and the product's units at the edge."""
