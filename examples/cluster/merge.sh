#!/bin/sh
# Prints the rows of all N shards in the order of the boards, under one header.
# usage: merge.sh FOLDER N
set -eu
folder=$1 shards=$2
set --
for shard in $(seq "$shards"); do
    [ -e "$folder/$shard.csv" ] || { echo "shard $shard is not done" >&2; exit 1; }
    set -- "$@" "$folder/$shard.csv"
done
# The headers sort as number 0, so they come first and all but one are dropped.
LC_ALL=C sort -m -u -t, -k1,1n "$@"
