# shellcheck shell=bash
# Shared by the other scripts, which source it. It leaves them in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. It needs the equivalents of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing Debian packages${as_root[*]:+ with sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs what building and packaging need, and any packages that are named.
install_build_tools() {
  install_packages build-essential cmake file ninja-build pkg-config \
    libassimp-dev libdeflate-dev libdraco-dev libembree-dev libexpat1-dev libjansson-dev \
    libjpeg-dev liblua5.4-dev libmeshoptimizer-dev libminizip-dev libqhull-dev libspng-dev \
    libsuitesparse-dev libutf8proc-dev libwebp-dev libxxhash-dev \
    libstb-dev libtiff-dev libtinyexr-dev \
    libfreetype-dev fonts-dejavu-core libmicrohttpd-dev "$@"
  command -v npm >/dev/null || install_packages nodejs npm # for the studio's page
}

# Installs the outside judges, which are also the benchmarks' peers.
install_judges() {
  install_packages assimp-utils blender chromium imagemagick povray povray-includes \
    python3-jsonschema python3-numpy python3-pil python3-scipy python3-yaml
  install_node_tools
}

install_node_tools() {
  command -v npm >/dev/null || install_packages nodejs npm
  (cd tests/judges && npm ci --no-audit --no-fund --silent)
}

# Installs what the tests of the docs and of the installed files run.
install_user_tools() {
  install_packages assimp-utils fish groff-base parallel povray povray-includes zsh
}

# build_in FOLDER [CMAKE OPTION]...
build_in() {
  local folder=$1
  shift
  cmake -B "$folder" -G Ninja --log-level=WARNING "$@"
  cmake --build "$folder"
}
