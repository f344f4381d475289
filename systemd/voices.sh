# shellcheck shell=bash disable=SC2154  # common.sh names the places
# Piper and its voices, beside the releases. The exhibit does without whatever cannot be had. See docs/technician/speech.md.
piper=$home/piper
piper_packages=(piper-tts==1.8.0 onnxruntime==1.32.0)
voices_from=https://huggingface.co/rhasspy/piper-voices/resolve/main
# Each voice's place there, and the SHA-256 of its .onnx and of its .onnx.json.
voices=(
  "en/en_US/ljspeech/medium/en_US-ljspeech-medium
   6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22
   141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"
)
spare_megabytes=1000

has_room() { [ "$(df --block-size=1M --output=avail "$home" | tail -n 1)" -gt $spare_megabytes ]; }

has_sum() { [ -f "$1" ] && [ "$(sha256sum <"$1")" = "$2  -" ]; }

# fetch PLACE SUM: the file gets its name only once it is known to be the right one.
fetch() {
  local file=$piper/voices/${1##*/}
  has_sum "$file" "$2" && return
  has_room &&
    curl --fail --silent --show-error --location --connect-timeout 15 --speed-limit 10000 --speed-time 60 \
      --max-filesize 200M --output "$file.part" "$voices_from/$1" &&
    has_sum "$file.part" "$2" && sync "$file.part" && mv "$file.part" "$file" && return
  rm -f "$file.part"
  return 1
}

install_piper() {
  { [ -x "$piper/bin/piper" ] || has_room; } && python3 -m venv "$piper" &&
    "$piper/bin/python" -m pip install --quiet --no-cache-dir --disable-pip-version-check --only-binary :all: \
      "${piper_packages[@]}" && mkdir -p "$piper/voices"
}

fetch_voices() {
  local voice place model config
  for voice in "${voices[@]}"; do
    read -r place model config <<<"${voice//$'\n'/}"
    if ! { fetch "$place.onnx.json" "$config" && fetch "$place.onnx" "$model"; }; then
      echo "  The voice ${place##*/} could not be had, or is not the file expected, so espeak-ng speaks ${place%%/*}."
    fi
  done
}

add_voices() {
  if install_piper; then
    fetch_voices
  else
    echo "  Piper could not be installed, so espeak-ng speaks. It needs the internet, and $spare_megabytes MB free."
  fi
}
