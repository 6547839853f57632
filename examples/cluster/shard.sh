#!/bin/sh
# Solves one shard into FOLDER/K.csv, unless that is there already. The file appears only when the shard is whole.
# usage: shard.sh BOARDS FOLDER K N [OPTIONS OF BATCH...]
set -eu
boards=$1 folder=$2 shard=$3 shards=$4
shift 4
result="$folder/$shard.csv"
[ -e "$result" ] && exit 0
mkdir -p "$folder"

# A bad board or a limit is a row like any other. A batch that reached its end says so in its summary.
tilesh batch "$boards" "$@" --csv --shard "$shard/$shards" >"$result.part" 2>"$result.log" || true
if ! grep -Eq '^note: [0-9,]+ boards?[:;]' "$result.log"; then
    cat "$result.log" >&2
    exit 1
fi
mv "$result.part" "$result"
