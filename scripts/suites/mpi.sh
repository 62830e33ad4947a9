# shellcheck shell=bash
# The feature `mpi`: its tests with real ranks on a network of their own.

if has_mpi; then
  step cargo test --locked --workspace --features hissho/mpi --test cluster -- --test-threads 1
else
  skipped+=(mpi)
fi
