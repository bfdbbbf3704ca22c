#!/bin/sh
# Makes each password once. Every folder is a volume that only its own service mounts.
set -eu
cd "$1"
for service in postgres redis grafana; do
    if [ ! -s "$service/password" ]; then
        od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >"$service/new"
        mv "$service/new" "$service/password"
    fi
done
echo "requirepass $(cat redis/password)" >redis/redis.conf
echo "postgresql://plumecast:$(cat postgres/password)@$POSTGRES_ADDRESS/plumecast" >plumecast/database_url
echo "redis://:$(cat redis/password)@$REDIS_ADDRESS" >plumecast/redis_url
