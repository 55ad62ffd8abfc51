// What the cipher is measured against on the CPU.
#include <omp.h>
#include <openssl/evp.h>

#include <cstring>

#include "gpu_peers.hpp"
#include "rows.hpp"
#include "textbook.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {
namespace {

using Tag = std::array<std::uint8_t, 16>;

/// Calls `share(part, first, size)` on each thread, and returns whether all succeeded.
template <class Share>
bool inShares(std::size_t bytes, int threads, Share share) {
  bool succeeded = true;
#pragma omp parallel for num_threads(threads) reduction(&& : succeeded)
  for (int part = 0; part < threads; ++part) {
    const std::size_t first = bytes * part / threads;
    succeeded = share(part, first, bytes * (part + 1) / threads - first) && succeeded;
  }
  return succeeded;
}

/// The key and nonce are fixed, since the result is only checked and dropped.
bool runAead(const EVP_CIPHER* cipher, bool encrypt, const std::uint8_t* in, std::uint8_t* out,
             std::size_t size, Tag& tag) {
  constexpr std::size_t kLongestUpdate = 1 << 30;
  const std::array<std::uint8_t, 32> key{1};
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context(EVP_CIPHER_CTX_new(),
                                                                           EVP_CIPHER_CTX_free);
  bool ok = context &&
            EVP_CipherInit_ex2(context.get(), cipher, key.data(), key.data(), encrypt ? 1 : 0, nullptr) == 1;
  int written = 0;
  for (std::size_t at = 0; ok && at < size; at += kLongestUpdate) {
    ok = EVP_CipherUpdate(context.get(), out + at, &written, in + at,
                          static_cast<int>(std::min(kLongestUpdate, size - at))) == 1;
  }
  return ok && (encrypt || EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_SET_TAG, 16, tag.data()) == 1) &&
         EVP_CipherFinal_ex(context.get(), out, &written) == 1 &&
         (!encrypt || EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_GET_TAG, 16, tag.data()) == 1);
}

/// Seals the plain frames into the cipher frames.
class OpenSsl {
 public:
  OpenSsl(Frames& frames, const Work& work, const char* cipher, int threads)
      : frames_(frames),
        work_(work),
        threads_(threads),
        algorithm_(EVP_CIPHER_fetch(nullptr, cipher, nullptr), EVP_CIPHER_free),
        tags_(std::size_t{1} * frames.count(work) * threads) {}

  void run(bool encrypt, int i) {
    const std::uint8_t* const from = frames_.host(encrypt ? Plain : Cipher, work_, i).data;
    std::uint8_t* const to = frames_.host(encrypt ? Cipher : Restored, work_, i).data;
    const auto share = [&](int part, std::size_t first, std::size_t size) {
      return runAead(algorithm_.get(), encrypt, from + first, to + first, size, tags_[i * threads_ + part]);
    };
    require(inShares(work_.bytes(), threads_, share), "OpenSSL");
  }

  bool opensAll() {
    frames_.clear(Restored, work_);
    for (int i = 0; i < frames_.count(work_); ++i) run(false, i);
    return frames_.isPlain(Restored, work_, frames_.count(work_));
  }

 private:
  Frames& frames_;
  Work work_;
  int threads_;
  std::unique_ptr<EVP_CIPHER, void (*)(EVP_CIPHER*)> algorithm_;
  std::vector<Tag> tags_;
};

}  // namespace

Row timeMemcpy(Bench& bench, const Work& work, int threads) {
  Frames& frames = bench.frames;
  frames.clear(Restored, work);
  const double ms = medianMs(frames.count(work), [&](int i) {
    const std::uint8_t* const from = frames.host(Plain, work, i).data;
    std::uint8_t* const to = frames.host(Restored, work, i).data;
    inShares(work.bytes(), threads, [=](int, std::size_t first, std::size_t size) {
      return std::memcpy(to + first, from + first, size) != nullptr;
    });
  });
  require(frames.isPlain(Restored, work, frames.count(work)), "memcpy");
  return bench.report.add({"memcpy", work.name(), threads, static_cast<double>(work.bytes()), ms});
}

Row timeOpenSsl(Bench& bench, const Work& work, const char* cipher, const std::string& name, int threads) {
  OpenSsl openssl(bench.frames, work, cipher, threads);
  const double ms = medianMs(bench.frames.count(work), [&](int i) { openssl.run(true, i); });
  require(openssl.opensAll(), name);
  return bench.report.add({name, work.name(), threads, static_cast<double>(work.bytes()), ms});
}

double shareOfOpenSsl(Bench& bench, const Work& work, int threads) {
  Frames& frames = bench.frames;
  const int count = frames.count(work);
  OpenSsl openssl(frames, work, "ChaCha20-Poly1305", threads);
  cc::EncryptParams params;
  params.threads = threads;
  std::vector<cc::Envelope> envelopes(count);
  const auto pair = [&](int turn) {
    const int i = turn % count;
    const double oursMs = millisecondsOf([&] {
      envelopes[i] = bench.encryptor->encryptDetached(frames.host(Plain, work, i),
                                                      frames.host(Restored, work, i), cv::noArray(), params);
    });
    // Another frame, which is not in a cache.
    return millisecondsOf([&] { openssl.run(true, (i + count / 2) % count); }) / oursMs;
  };
  const double share = medianOf(pair, 3 * count, 500);
  for (int i = 0; i < count; ++i) {
    const cv::Mat frame = frames.host(Restored, work, i);
    bench.decryptor->decryptDetached(frame, frame, envelopes[i]);
  }
  require(frames.isPlain(Restored, work, count) && openssl.opensAll(), "the comparison with OpenSSL");
  return share;
}

Row timeTextbook(Bench& bench, const Work& work, int threads) {
  // It is too slow for a cache to matter, or for many frames.
  constexpr int kFrames = 2;
  Frames& frames = bench.frames;
  const std::string name = threads > 0 ? "textbook-openmp" : "textbook-cuda";
  const auto encrypt = [&](int i) {
    cv::Mat image = frames.host(Cipher, work, i);
    frames.host(Plain, work, i).copyTo(image);
    return millisecondsOf([&] {
      const Textbook orbits(image.size(), image.elemSize());
      threads > 0 ? orbits.encrypt(image, threads) : encryptTextbookOnGpu(orbits, image.data);
    });
  };
  const double ms = medianOf([&](int turn) { return encrypt(turn % kFrames); }, 3);
  require(!frames.isPlain(Cipher, work, kFrames), name);
  const Textbook orbits(work.size, CV_ELEM_SIZE(work.type));
  for (int i = 0; i < kFrames; ++i) orbits.decrypt(frames.host(Cipher, work, i));
  require(frames.isPlain(Cipher, work, kFrames), name);
  return bench.report.add({name, work.name(), threads, static_cast<double>(work.bytes()), ms});
}

}  // namespace chaoscrypt::bench
