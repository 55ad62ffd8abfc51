#include "handles.hpp"

namespace cv::chaoscrypt {

struct Key::Impl {
  engine::Key key;
};

namespace {

template <class Make>
Key makeKey(const char* function, Make&& make) {
  return guard(function, [&] {
    Key key;
    key.impl = std::make_shared<const Key::Impl>(Key::Impl{make()});
    return key;
  });
}

template <class Read>
engine::Key readNamed(const String& path, Read read) {
  try {
    return read(path);
  } catch (const engine::Error& error) {
    throw engine::Error(error.code(), path + ": " + error.what());
  }
}

}  // namespace

const engine::Key& unwrap(const Key& key) {
  if (key.empty()) refuseArgument("the key is empty.");
  return key.impl->key;
}

Key::Key() = default;

Key Key::fromPassphrase(const String& passphrase) {
  return makeKey("Key::fromPassphrase", [&] { return engine::Key::fromPassphrase(passphrase); });
}

Key Key::fromPassphraseFile(const String& path) {
  return makeKey("Key::fromPassphraseFile", [&] { return readNamed(path, engine::readPassphraseFile); });
}

Key Key::fromKeyFile(const String& path) {
  return makeKey("Key::fromKeyFile", [&] { return readNamed(path, engine::readKeyFile); });
}

Key Key::fromText(const String& text) {
  return makeKey("Key::fromText", [&] { return engine::Key::fromText(text); });
}

Key Key::fromBytes(const std::vector<uchar>& bytes) {
  return makeKey("Key::fromBytes", [&] { return engine::Key::fromRaw(bytes); });
}

Key Key::generate() {
  return makeKey("Key::generate", engine::Key::generateRaw);
}

Key Key::generateX25519() {
  return makeKey("Key::generateX25519", engine::Key::generateIdentity);
}

Key Key::recipient() const {
  return makeKey("Key::recipient", [this] { return unwrap(*this).recipient(); });
}

String Key::toText() const {
  return guard("Key::toText", [this] { return unwrap(*this).toText(); });
}

bool Key::empty() const {
  return !impl;
}

}  // namespace cv::chaoscrypt
