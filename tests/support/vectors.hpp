#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "chaoscrypt/decryptor.hpp"
#include "crypto/primitives.hpp"

/// A folder of test vectors, as tests/golden/README.md describes it.
namespace chaoscrypt::test {

inline Bytes readBytes(const std::filesystem::path& path) {
  Bytes bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

/// The SHA-256, in hexadecimal, of a continuous image's bytes and then each attachment's name and data.
inline std::string digestOf(ConstImageView image, const Attachments& attachments) {
  Bytes all(image.data, image.row(image.info.height));
  for (const auto& [name, data] : attachments) {
    all.insert(all.end(), name.begin(), name.end());
    all.insert(all.end(), data.begin(), data.end());
  }
  std::string text;
  for (const std::uint8_t byte : crypto::sha256(all))
    text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return text;
}

inline Key readKey(const std::filesystem::path& folder, const std::string& name) {
  const std::filesystem::path file = folder / (name + ".txt");
  return name == "passphrase" ? readPassphraseFile(file) : readKeyFile(file);
}

struct Vector {
  std::string name;
  Image cipher;
  std::optional<Bytes> envelope;
  std::optional<Key> key;
  DecryptOptions options;
  std::string outcome;  ///< A digest, or the name of a refusal.
};

inline std::vector<Vector> readVectors(const std::filesystem::path& folder) {
  std::vector<Vector> vectors;
  std::ifstream list(folder / "vectors.txt");
  for (std::string line; std::getline(list, line);) {
    Vector& vector = vectors.emplace_back();
    ImageInfo info;
    int sample = 0;
    int layout = 0;
    std::string key;
    std::string option;
    std::istringstream(line) >> vector.name >> info.width >> info.height >> sample >> layout >> key >>
        option >> vector.outcome;
    info.format = {static_cast<Sample>(sample), static_cast<Layout>(layout)};
    Bytes pixels = readBytes(folder / (vector.name + ".pixels"));
    pixels.resize(info.rowBytes() * info.height);
    vector.cipher = Image::copyOf({info, pixels.data(), info.rowBytes()});
    if (const auto path = folder / (vector.name + ".envelope"); exists(path))
      vector.envelope = readBytes(path);
    vector.key = readKey(folder, key);
    vector.options.allowChaos = option == "allow-chaos";
    if (option == "context") vector.options.context = "frame 42";
  }
  return vectors;
}

/// What `open` returns, or the name of its refusal.
template <class Open>
std::string outcomeOf(Open&& open) {
  try {
    return open();
  } catch (const Error& error) {
    const std::map<ErrorCode, std::string> names{{ErrorCode::NotEncrypted, "not-encrypted"},
                                                 {ErrorCode::WrongKey, "wrong-key"},
                                                 {ErrorCode::Damaged, "damaged"},
                                                 {ErrorCode::NewerFormat, "newer-format"},
                                                 {ErrorCode::ChaosRefused, "chaos-refused"},
                                                 {ErrorCode::LimitExceeded, "limit-exceeded"}};
    return names.count(error.code()) > 0 ? names.at(error.code()) : error.what();
  }
}

inline std::string outcomeOnCpu(const Vector& vector, const CpuOptions& cpu) {
  return outcomeOf([&] {
    DecryptOptions options = vector.options;
    options.cpu = cpu;
    const Decryptor decryptor(*vector.key);
    Decrypted result{Image(vector.cipher.info()), {}};
    if (vector.envelope) {
      result.report = decryptor.decryptDetached(vector.cipher.view(), Envelope::parse(*vector.envelope),
                                                result.image.view(), options);
    } else {
      result = decryptor.decrypt(vector.cipher.view(), options);
    }
    return digestOf(result.image.view(), result.report.attachments);
  });
}

}  // namespace chaoscrypt::test
