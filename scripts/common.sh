# Shared by the scripts beside this file, which source it.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${RAMJET_BUILD_DIR:-$root/build}
jobs=${RAMJET_JOBS:-$(nproc)}
venv=$root/build-tools
PATH=$venv/bin:$PATH:${CUDA_PATH:-/usr/local/cuda}/bin

# Installs system packages on Debian or Ubuntu. Anywhere else it names them, and stops.
apt_install() {
  local sudo=()
  [[ $EUID == 0 ]] || sudo=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-env}" >/dev/null; then
    echo "Install these packages, or your system's equivalents, and run this again: $*" >&2
    exit 1
  fi
  echo "Installing with apt-get: $*" >&2
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
  hash -r
}

# Installs the package of each command that is missing. The two have one name.
require() {
  local name missing=()
  for name in "$@"; do
    command -v "$name" >/dev/null || missing+=("$name")
  done
  [[ ${#missing[@]} == 0 ]] || apt_install ca-certificates "${missing[@]}"
}

has_venv() {
  python3 -c 'import ensurepip' 2>/dev/null
}

# Installs Python packages for this checkout alone.
pip_install() {
  if [[ ! -x $venv/bin/pip ]]; then
    has_venv || apt_install ca-certificates python3-venv
    python3 -m venv "$venv"
  fi
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  hash -r
}

has_cmake() {
  local version
  version=$(cmake --version 2>/dev/null | awk 'NR == 1 { print $3 }')
  printf '3.25\n%s\n' "$version" | sort --check=quiet --version-sort
}

# configure FOLDER [CMAKE OPTION ...]
configure() {
  local folder=$1 generator=()
  shift
  [[ -n ${CXX:-} ]] || require g++
  has_cmake || has_venv || require cmake # pip needs no root, so it comes first if it is there
  has_cmake || pip_install 'cmake>=3.25' ninja
  command -v ninja >/dev/null || require make
  if [[ ! -f $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
}

# Prints the folder of the CUDA toolkit that is on PATH.
toolkit() {
  dirname "$(dirname "$(readlink -f "$(command -v nvcc)")")"
}
