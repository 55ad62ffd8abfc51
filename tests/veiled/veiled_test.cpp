#include "chaoscrypt/veiled.hpp"

#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

#include "chaoscrypt/sealed_bytes.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

Bytes golden(const std::string& name) {
  std::ifstream file("tests/golden/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Veiled : public testing::TestWithParam<const char*> {
 protected:
  const Key key = Key::generateRaw();
  const Sealer sealer{key};
  const Opener opener{key};
  const Bytes original = Bytes(100, 7);
};
INSTANTIATE_TEST_SUITE_P(In, Veiled, testing::Values("veiled-1/original.jpg", "files/original.png"));

TEST_P(Veiled, NoChangedByteGivesAnotherOriginalOrBlamesTheKeyOrVersion) {
  const Bytes file = veil(sealer, golden(GetParam()), original).picture;
  const std::size_t traces = ByteSpan(file).text().find("veiled picture");
  const std::size_t part = ByteSpan(file).text().find("chaosvel");
  const std::size_t end =
      part + veil(sealer, golden(GetParam()), original, {{}, "", true, ""}).sidecar.size();
  for (std::size_t at = 0; at < file.size(); at += at >= part && at < end ? 1 : 7) {
    Bytes changed = file;
    changed[at] ^= 0x10;
    try {
      EXPECT_EQ(unveil(opener, changed).original, original);
      EXPECT_TRUE(at < part || at >= end) << at;
    } catch (const Error& error) {
      // A change in front of the traces can hide them.
      EXPECT_TRUE(error.code() == ErrorCode::Damaged ||
                  (error.code() == ErrorCode::NotEncrypted && at < traces))
          << at;
    }
  }
}

TEST_P(Veiled, EveryCutIsRefused) {
  const Bytes file = veil(sealer, golden(GetParam()), original).picture;
  const std::size_t traced = ByteSpan(file).text().find("veiled picture") + 20;
  for (std::size_t size = file.size() - 1; size > traced; size -= size + 40 > file.size() ? 1 : 5)
    EXPECT_TRUE(refuses(ErrorCode::Damaged, [&] {
      unveil(opener, Bytes(file.begin(), file.begin() + size));
    })) << size;
}

TEST_P(Veiled, ASidecarKnowsItsPicture) {
  const VeiledFiles files = veil(sealer, golden(GetParam()), original, {{}, "a/../-b\n.tif", true, "mark"});
  EXPECT_EQ(findVeil(files.picture), Veil::Trace);
  EXPECT_EQ(markOfVeiled(files.sidecar), "mark");
  EXPECT_EQ(unveil(opener, files.sidecar).name, "b_.tif");
  EXPECT_EQ(unveil(opener, files.sidecar).shown, Shown::Absent);
  EXPECT_EQ(unveil(opener, files.sidecar, {}, files.picture).shown, Shown::Same);
  EXPECT_EQ(unveil(opener, files.sidecar, {}, golden("veiled-1/key.jpg")).shown, Shown::Changed);
}

TEST_P(Veiled, RefusesToShowTheOriginalOrNoPicture) {
  const Bytes shown = golden(GetParam());
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { veil(sealer, shown, shown); }, "the original itself"));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] {
    veil(sealer, {shown.data(), shown.size() - 3}, original);
  }));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [&] { veil(sealer, original, shown); }));
}

TEST(SealedBytes, ComeBackAndShowOnlyTheirPaddedLength) {
  const Key key = Key::generateRaw();
  std::set<std::size_t> lengths;
  for (const std::size_t size : {0, 1, 248, 249, 1'020'000, 1'048'000}) {
    const Bytes plain(size, 9);
    const Bytes sealed = sealBytes(Sealer(key), plain);
    EXPECT_EQ(openBytes(Opener(key), sealed).plain, plain);
    EXPECT_LE(sealed.size(), size + size / 15 + 600);
    lengths.insert(sealed.size());
  }
  EXPECT_EQ(lengths.size(), 3U);
}

TEST(Passphrase, WeakOnesAreKnownAndMadeOnesAreNot) {
  for (const char* weak :
       {"1", "password", "Password123!", "qwertyuiop", "12345678901234567890",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "summer2024", "letmeinletmeinletmein"})
    EXPECT_TRUE(Key::fromPassphrase(weak).isWeak()) << weak;
  for (const char* fair : {"correct horse battery staple", "x7Qp2mZk9Lw4"})
    EXPECT_FALSE(Key::fromPassphrase(fair).isWeak()) << fair;
  std::set<std::string> words;
  for (int i = 0; i < 300; ++i) {
    const Key made = Key::generatePassphrase();
    EXPECT_FALSE(made.isWeak());
    std::istringstream text(std::string(made.material().text()));
    words.insert(std::istream_iterator<std::string>(text), {});
  }
  // 2100 draws from 2048 words give 1314 different ones, give or take 14.
  EXPECT_NEAR(words.size(), 1314, 100);
}

}  // namespace
}  // namespace chaoscrypt::test
