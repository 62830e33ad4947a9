# shellcheck shell=bash
# The feature `mpi`: its lints, and its tests with real ranks on a network of their own.

has_mpi() {
  if ! command -v mpicc >/dev/null || ! command -v mpirun >/dev/null || ! command -v ip >/dev/null ||
    ! compgen -G '/usr/lib*/llvm*/lib*/libclang.so*' >/dev/null; then
    has_packages libopenmpi-dev openmpi-bin libclang-dev iproute2 || return
  fi
  unshare --map-root-user --net --mount ip link set lo up
}

if has_mpi; then
  with_mpi=(--locked --workspace --features hissho/mpi)
  step cargo clippy "${with_mpi[@]}" --all-targets --features hissho-fuzz/libfuzzer-sys -- --deny warnings
  step cargo test "${with_mpi[@]}" --test cluster -- --test-threads 1
else
  skipped+=(mpi)
fi
