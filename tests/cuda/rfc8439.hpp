#pragma once

#include <gtest/gtest.h>
#include <openssl/evp.h>

#include <cstring>
#include <random>
#include <string>

#include "cuda/primitives.hpp"

/// Vectors from RFC 8439, named by section.
namespace chaoscrypt::test {

using RunPrimitives = void (*)(PrimitiveJob&);

/// Hexadecimal digits, with zero bytes added up to `size`.
inline std::string hex(const std::string& digits, std::size_t size = 0) {
  std::string bytes;
  for (std::size_t i = 0; i < digits.size(); i += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(i, 2), nullptr, 16));
  bytes.resize(std::max(size, bytes.size()));
  return bytes;
}

inline std::string keystreamOf(RunPrimitives run, const std::string& key, std::uint32_t counter,
                               const std::string& nonce) {
  PrimitiveJob job{};
  std::memcpy(&job.chachaKey, key.data(), 32);
  std::memcpy(job.nonce, nonce.data(), 12);
  job.counter = counter;
  run(job);
  return {reinterpret_cast<const char*>(job.keystream), 64};
}

inline std::string tagOf(RunPrimitives run, const std::string& key, const std::string& message) {
  PrimitiveJob job{};
  std::memcpy(job.polyKey, key.data(), 32);
  std::memcpy(job.message, (message + '\1').data(), message.size() + 1);
  job.size = static_cast<std::uint32_t>(message.size());
  run(job);
  return {reinterpret_cast<const char*>(&job.tag), 16};
}

inline void checkChaCha20(RunPrimitives run) {
  EXPECT_EQ(keystreamOf(run, hex("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"), 1,
                        hex("000000090000004a00000000")),
            hex("10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
                "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"))
      << "2.3.2";
  EXPECT_EQ(keystreamOf(run, hex("808182838485868788898a8b8c8d8e8f909192939495969798999a9b9c9d9e9f"), 0,
                        hex("000000000001020304050607"))
                .substr(0, 32),
            hex("8ad5a08b905f81cc815040274ab29471a833b637e3fd0da508dbb8e2fdd1a646"))
      << "2.6.2";
  EXPECT_EQ(keystreamOf(run, hex("", 32), 0, hex("", 12)),
            hex("76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
                "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586"))
      << "A.1 #1";
  EXPECT_EQ(keystreamOf(run, hex("", 32), 1, hex("", 12)),
            hex("9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
                "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f"))
      << "A.1 #2";
}

inline void checkPoly1305(RunPrimitives run) {
  const auto block = [](const std::string& digits) { return hex(digits, 16); };
  const auto repeated = [](int first, int rest) {
    return static_cast<char>(first) + std::string(15, static_cast<char>(rest));
  };
  const std::string ones = repeated(0xff, 0xff);
  const std::string sparseKey = hex("010000000000000004", 32);
  const std::string three = block("e33594d7505e43b9") + block("3394d7505e4379cd01") + block("");
  EXPECT_EQ(tagOf(run, hex("85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b"),
                  "Cryptographic Forum Research Group"),
            hex("a8061dc1305136c6c22b8baf0c0127a9"))
      << "2.5.2";
  EXPECT_EQ(tagOf(run, hex("", 32), hex("", 64)), block("")) << "A.3 #1";
  EXPECT_EQ(tagOf(run, hex("02", 32), ones), block("03")) << "A.3 #5";
  EXPECT_EQ(tagOf(run, block("02") + ones, block("02")), block("03")) << "A.3 #6";
  EXPECT_EQ(tagOf(run, hex("01", 32), ones + repeated(0xf0, 0xff) + block("11")), block("05")) << "A.3 #7";
  EXPECT_EQ(tagOf(run, hex("01", 32), ones + repeated(0xfb, 0xfe) + repeated(1, 1)), block("")) << "A.3 #8";
  EXPECT_EQ(tagOf(run, hex("02", 32), repeated(0xfd, 0xff)), repeated(0xfa, 0xff)) << "A.3 #9";
  EXPECT_EQ(tagOf(run, sparseKey, three + block("01")), block("140000000000000055")) << "A.3 #10";
  EXPECT_EQ(tagOf(run, sparseKey, three), block("13")) << "A.3 #11";
}

/// The RFC's messages are too short for a lane to take two blocks. These are not, and hold mostly extreme
/// limbs.
inline void checkPoly1305AgainstOpenSsl(RunPrimitives run, int rounds) {
  std::mt19937 random(1);
  for (int round = 0; round < rounds; ++round) {
    const auto draw = [&](std::size_t size) {
      std::string bytes(size, '\xff');
      for (char& byte : bytes)
        byte = static_cast<int>(random() % 4) < round % 5 ? static_cast<char>(random() % 2 * random()) : byte;
      return bytes;
    };
    const std::string key = draw(32);
    const std::string message = draw(random() % 4000);
    std::string expected(16, 0);
    ASSERT_NE(EVP_Q_mac(nullptr, "POLY1305", nullptr, nullptr, nullptr, key.data(), 32,
                        reinterpret_cast<const unsigned char*>(message.data()), message.size(),
                        reinterpret_cast<unsigned char*>(expected.data()), 16, nullptr),
              nullptr);
    ASSERT_EQ(tagOf(run, key, message), expected) << round;
  }
}

}  // namespace chaoscrypt::test
