#include "crypto/aead.hpp"

#include <openssl/err.h>
#include <openssl/evp.h>

#include "crypto/openssl.hpp"

namespace chaoscrypt::crypto {
namespace {

constexpr const char* kName = "ChaCha20-Poly1305";

}  // namespace

struct Aead::State {
  Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context{checked(EVP_CIPHER_CTX_new(), kName)};

  void run(bool encrypt, const Nonce& nonce, ByteSpan associated, ByteSpan in, std::uint8_t* out) const {
    const ByteSpan iv(nonce.data(), sizeof nonce);
    check(EVP_CipherInit_ex2(context.get(), nullptr, nullptr, iv.data, encrypt ? 1 : 0, nullptr) == 1, kName);
    const auto update = [this](ByteSpan part, std::uint8_t* to) {
      int written = 0;
      check(part.size == 0 ||
                EVP_CipherUpdate(context.get(), to, &written, part.data, static_cast<int>(part.size)) == 1,
            kName);
    };
    update(associated, nullptr);
    update(in, out);
  }
};

Aead::Aead(const Secret<32>& key) : state_(std::make_unique<State>()) {
  const ForkBarrier barrier;
  static const EVP_CIPHER* const kCipher = checked(EVP_CIPHER_fetch(nullptr, kName, nullptr), kName);
  check(EVP_CipherInit_ex2(state_->context.get(), kCipher, key.data(), nullptr, 1, nullptr) == 1, kName);
}

Aead::~Aead() = default;

void Aead::seal(const Nonce& nonce, ByteSpan associated, ByteSpan plain, std::uint8_t* cipher,
                std::uint8_t* tag) {
  state_->run(true, nonce, associated, plain, cipher);
  std::uint8_t nothing = 0;
  int written = 0;
  check(EVP_CipherFinal_ex(state_->context.get(), &nothing, &written) == 1 &&
            EVP_CIPHER_CTX_ctrl(state_->context.get(), EVP_CTRL_AEAD_GET_TAG, kTagBytes, tag) == 1,
        kName);
}

bool Aead::open(const Nonce& nonce, ByteSpan associated, ByteSpan cipher, std::uint8_t* plain,
                const std::uint8_t* tag) {
  state_->run(false, nonce, associated, cipher, plain);
  check(EVP_CIPHER_CTX_ctrl(state_->context.get(), EVP_CTRL_AEAD_SET_TAG, kTagBytes,
                            const_cast<std::uint8_t*>(tag)) == 1,
        kName);
  std::uint8_t nothing = 0;
  int written = 0;
  if (EVP_CipherFinal_ex(state_->context.get(), &nothing, &written) == 1) return true;
  ERR_clear_error();
  return false;
}

}  // namespace chaoscrypt::crypto
