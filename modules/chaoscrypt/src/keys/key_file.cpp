#include <cerrno>
#include <cstdio>
#include <system_error>

#include "chaoscrypt/error.hpp"
#include "chaoscrypt/key.hpp"
#include "chaoscrypt/limits.hpp"

namespace chaoscrypt {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

SecretBytes readSecretFile(const std::string& path) {
  const auto failure = [] {
    return Error(ErrorCode::System, "cannot be read: " + std::generic_category().message(errno) + ".");
  };
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rbe"));
  // Unbuffered, so that the C library keeps no copy.
  if (!file || std::setvbuf(file.get(), nullptr, _IONBF, 0) != 0) throw failure();
  SecretBytes contents(limits::kKeyFileBytes + 1);
  contents.resize(std::fread(contents.data(), 1, contents.size(), file.get()));
  if (std::ferror(file.get()) != 0) throw failure();
  if (contents.size() > limits::kKeyFileBytes) {
    throw Error(ErrorCode::LimitExceeded, "too long for a key or a passphrase; the limit is " +
                                              std::to_string(limits::kKeyFileBytes) + " bytes.");
  }
  return contents;
}

}  // namespace

Key readKeyFile(const std::string& path) {
  return Key::fromText(readSecretFile(path));
}

Key readPassphraseFile(const std::string& path) {
  return Key::fromPassphraseFile(readSecretFile(path));
}

}  // namespace chaoscrypt
