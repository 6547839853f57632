#!/bin/sh
#SBATCH --job-name=tilesh
#SBATCH --cpus-per-task=8
#SBATCH --mem=4G
# One shard as a task of a Slurm job array. Submit it again after a failure: finished shards end at once.
# usage, from the project's root: sbatch --array=1-N examples/cluster/slurm.sh BOARDS FOLDER N [OPTIONS OF BATCH...]
set -eu
boards=$1 folder=$2 shards=$3
shift 3
examples/cluster/shard.sh "$boards" "$folder" "$SLURM_ARRAY_TASK_ID" "$shards" --threads "$SLURM_CPUS_PER_TASK" "$@"
