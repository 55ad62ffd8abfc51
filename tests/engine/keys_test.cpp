#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

using namespace std::string_view_literals;
constexpr int kCheapScrypt = limits::kMinScryptLogN;

TEST(Keys, EveryWayToSaveAPassphraseGivesOneKey) {
  const Key typed = Key::fromPassphrase("caf\xc3\xa9 ");
  for (const std::string_view file : {"caf\xc3\xa9 "sv, "caf\xc3\xa9 \n"sv, "cafe\xcc\x81 \r\n"sv,
                                      "\xef\xbb\xbf"
                                      "caf\xc3\xa9 \n\n"sv,
                                      "\xff\xfe"
                                      "c\0a\0f\0\xe9\0 \0\r\0\n\0"sv}) {
    EXPECT_EQ(Key::fromPassphraseFile(file).material().text(), typed.material().text());
  }
}

TEST(Keys, UnusablePassphrasesAreRefused) {
  for (const std::string_view file : {""sv, "\n"sv, "\xef\xbb\xbf"sv, "one\ntwo"sv, "caf\xe9"sv, "a\0b"sv}) {
    EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] { Key::fromPassphraseFile(file); }));
  }
}

TEST(Keys, TextRoundTripsAndCatchesTypingErrors) {
  for (const Key& key : {Key::generateRaw(), Key::generateIdentity(), Key::generateIdentity().recipient()}) {
    const Key read = Key::fromText(key.toFileText());
    EXPECT_EQ(read.kind(), key.kind());
    EXPECT_EQ(read.material().text(), key.material().text());
    std::string mistyped = key.toText();
    mistyped[30] = mistyped[30] == '0' ? '1' : '0';
    EXPECT_TRUE(refuses(
        ErrorCode::BadArgument, [&] { Key::fromText(mistyped); }, "checksum"));
  }
}

TEST(Keys, AKeyWrongInAnyOneBitIsRefusedBeforeAnyMemoryIsAskedFor) {
  const Key key = Key::generateRaw();
  const Image cipher = Encryptor(key).encrypt(noise({20, 20, kRgb8}).view());
  const auto allocate = [](const ImageInfo&) -> ImageView { throw std::logic_error("memory was asked for"); };
  for (int bit = 0; bit < 256; ++bit) {
    Bytes wrong(key.material().begin(), key.material().end());
    wrong[bit / 8] ^= 1 << bit % 8;
    ASSERT_TRUE(refuses(ErrorCode::WrongKey,
                        [&] { Decryptor(Key::fromRaw(wrong)).decrypt(cipher.view(), allocate); }));
  }
}

TEST(Keys, APassphraseOpensWithinTheCostAllowed) {
  const Key key = Key::fromPassphrase("right");
  const Image plain = noise({20, 20, kRgb8});
  const Image cipher = Encryptor(key, kCheapScrypt + 1).encrypt(plain.view());
  EXPECT_TRUE(samePixels(Decryptor(key).decrypt(cipher.view()).image.view(), plain.view()));
  EXPECT_TRUE(refuses(
      ErrorCode::WrongKey, [&] { Decryptor(Key::fromPassphrase("Right")).decrypt(cipher.view()); },
      "wrong passphrase"));
  EXPECT_TRUE(refuses(
      ErrorCode::WrongKey, [&] { Decryptor(Key::generateRaw()).decrypt(cipher.view()); },
      "with a passphrase"));
  EXPECT_TRUE(refuses(
      ErrorCode::LimitExceeded, [&] { Decryptor(key, kCheapScrypt).decrypt(cipher.view()); }, "scrypt"));
}

TEST(Keys, EachRecipientOpensAndNoOneElse) {
  const std::vector<Key> identities{Key::generateIdentity(), Key::generateIdentity()};
  const Image plain = noise({20, 20, kRgb8});
  const Image cipher =
      Encryptor({identities[0].recipient(), identities[1].recipient()}).encrypt(plain.view());
  for (const Key& key : identities)
    EXPECT_TRUE(samePixels(Decryptor(key).decrypt(cipher.view()).image.view(), plain.view()));
  EXPECT_TRUE(
      refuses(ErrorCode::WrongKey, [&] { Decryptor(Key::generateIdentity()).decrypt(cipher.view()); }));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] { Decryptor{identities[0].recipient()}; }));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] {
    Encryptor({identities[0], Key::generatePassphrase()});
  }));
}

TEST(Keys, RawKeysStandAmongRecipients) {
  const std::vector<Key> keys{Key::generateRaw(), Key::generateIdentity(), Key::generateRaw()};
  const Image plain = noise({20, 20, kRgb8});
  const Image cipher = Encryptor(keys).encrypt(plain.view());
  for (const Key& key : keys)
    EXPECT_TRUE(samePixels(Decryptor(key).decrypt(cipher.view()).image.view(), plain.view()));
  EXPECT_TRUE(refuses(ErrorCode::WrongKey, [&] { Decryptor(Key::generateRaw()).decrypt(cipher.view()); }));
}

}  // namespace
}  // namespace chaoscrypt::test
