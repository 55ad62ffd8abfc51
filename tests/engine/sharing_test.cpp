#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <set>
#include <thread>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "container/header.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

class Sharing : public testing::Test {
 protected:
  static constexpr int kFrames = 50;

  /// Round-trips frames whose sizes keep the table caches turning over, and notes their nonces.
  bool work(ImageNonce* nonces, int threads) const {
    bool exact = true;
    for (int i = 0; i < kFrames; ++i) {
      const Image plain = noise({100 + i % 7, 120, kRgb8});
      Image image(plain.info());
      EncryptOptions options;
      options.cpu.threads = threads;
      const Envelope envelope = encryptor.encryptDetached(plain.view(), image.view(), options);
      nonces[i] = parseHeader(envelope).fields.nonce;
      decryptor.decryptDetached(image.view(), envelope, image.view(),
                                {"", false, Recovery::Refuse, options.cpu});
      exact = exact && samePixels(image.view(), plain.view());
    }
    return exact;
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
};

TEST_F(Sharing, SixteenThreadsRepeatNoNonce) {
  std::vector<ImageNonce> nonces(16 * kFrames);
  std::vector<std::thread> threads(16);
  for (int t = 0; t < 16; ++t)
    threads[t] = std::thread([&, t] { EXPECT_TRUE(work(&nonces[t * kFrames], 1)); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(std::set<ImageNonce>(nonces.begin(), nonces.end()).size(), nonces.size());
}

TEST_F(Sharing, AForkedChildRepeatsNoNonceAndDoesNotHang) {
  constexpr std::size_t kBytes = 3 * kFrames * sizeof(ImageNonce);
  void* const shared = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(shared, MAP_FAILED);
  auto* const nonces = static_cast<ImageNonce*>(shared);
  ASSERT_TRUE(work(nonces, 2));  // The parent's OpenMP threads now exist.
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    alarm(120);
    _exit(work(nonces + kFrames, 2) ? 0 : 1);
  }
  EXPECT_TRUE(work(nonces + 2 * kFrames, 2));
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(std::set<ImageNonce>(nonces, nonces + 3 * kFrames).size(), 3U * kFrames);
  munmap(shared, kBytes);
}

TEST_F(Sharing, AChildForkedWhileAPassphraseIsDerivedDoesNotHang) {
  const Key passphrase = Key::fromPassphrase("correct horse");
  const Image plain = noise({64, 64, kRgb8});
  const Image cipher = Encryptor(passphrase, 15).encrypt(plain.view());
  for (int delay = 0; delay < 40; delay += 10) {
    const Decryptor shared(passphrase);
    std::thread other([&] { shared.decrypt(cipher.view()); });
    std::this_thread::sleep_for(std::chrono::milliseconds(delay));
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(samePixels(shared.decrypt(cipher.view()).image.view(), plain.view()) ? 0 : 1);
    }
    other.join();
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
  }
}

}  // namespace
}  // namespace chaoscrypt::test
