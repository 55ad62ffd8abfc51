#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "forms/exact/trailer.hpp"
#include "support/forgery.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

/// Each test may map only 64 MiB more than the process already has.
class Limits : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(getrlimit(RLIMIT_AS, &usual_), 0);
#ifndef __SANITIZE_ADDRESS__
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit capped{pages * getpagesize() + (rlim_t{64} << 20), usual_.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
#endif
  }
  void TearDown() override {
    setrlimit(RLIMIT_AS, &usual_);
  }

  template <class Call>
  static testing::AssertionResult names(std::uint64_t limit, Call&& call) {
    return refuses(ErrorCode::LimitExceeded, call, "the limit is " + std::to_string(limit));
  }

  /// Opens the plain image under a header in which `value` replaces the bytes at `offset`.
  template <class Field>
  void openForged(const Key& with, std::size_t offset, Field value) const {
    Image image(plain.info());
    Envelope envelope = Encryptor(with, limits::kMinScryptLogN).encryptDetached(plain.view(), image.view());
    Bytes body(envelope.header.begin(), envelope.header.end() - 40);
    std::memcpy(&body[offset], &value, sizeof value);
    envelope.header = signedHeader(body, fileKeyOf(envelope, with));
    Decryptor(with).decryptDetached(image.view(), envelope, image.view());
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Image plain = noise({64, 8, kGray8});

 private:
  rlimit usual_{};
};

TEST_F(Limits, AWriterNamesEach) {
  EXPECT_TRUE(names(limits::kSide, [] { Image({(1 << 30) + 1, 1, kGray8}); }));
  EXPECT_TRUE(names(limits::kPixels, [] { Image({1 << 20, 1 << 20, kGray8}); }));
  EXPECT_TRUE(names(limits::kRectangles, [] { Region::fromRects(std::vector<Rect>(10001), 9, 9); }));
  EXPECT_TRUE(names(limits::kSlots, [] { Encryptor(std::vector<Key>(256, Key::generateIdentity())); }));
  EXPECT_TRUE(names(limits::kKeyFileBytes, [] { Key::fromPassphrase(std::string(65537, 'a')); }));
  EXPECT_TRUE(names(limits::kKeyFileBytes, [] { readKeyFile("/dev/zero"); }));
  EncryptOptions options;
  options.footerRows = 1 << 30;
  EXPECT_TRUE(names(limits::kSide, [&] { encryptor.encrypt(plain.view(), options); }));
  for (int i = 0; i <= 1024; ++i) options.attachments[std::to_string(i)];
  EXPECT_TRUE(names(limits::kAttachments, [&] { encryptor.encrypt(plain.view(), options); }));

  Image stack = Image::copyOf(plain.view());
  for (int layer = 0; layer < 32; ++layer) stack = encryptor.encrypt(stack.view());
  EXPECT_TRUE(names(limits::kLayers, [&] { encryptor.encrypt(stack.view()); }));
}

TEST_F(Limits, ASignedHeaderCannotAskForMemory) {
  EXPECT_TRUE(names(limits::kSide, [&] { openForged(key, 17, UINT32_MAX); }));
  EXPECT_TRUE(names(limits::kAttachmentBytes, [&] { openForged(key, 29, UINT64_MAX); }));
  EXPECT_TRUE(names(20, [&] { openForged(Key::fromPassphrase("p"), 57, std::uint8_t{21}); }));
  for (const std::size_t field : {17, 21, 25, 29}) {
    EXPECT_TRUE(refuses(ErrorCode::Damaged, [&] { openForged(key, field, std::uint32_t{1} << 29); }))
        << field;
  }
}

TEST_F(Limits, ATrailerCannotAskForMemory) {
  const Image whole = encryptor.encrypt(plain.view());
  const int last = whole.info().height - 1;
  for (const std::size_t field : {16, 20, 24, 28, 32, 36, 40, 44, 48}) {
    Image cipher = Image::copyOf(whole.view());
    Chunk trailer;
    std::memcpy(trailer.bytes(), cipher.view().row(last), sizeof trailer);
    trailer.data.at(field + 3) = 0x3f;
    trailer.close(0);
    std::memset(cipher.view().row(8), 0, 64 * (last - 8));
    std::memcpy(cipher.view().row(last), trailer.bytes(), sizeof trailer);
    EXPECT_TRUE(refuses(ErrorCode::Damaged, [&] { inspect(cipher.view()); })) << field;
  }
}

}  // namespace
}  // namespace chaoscrypt::test
