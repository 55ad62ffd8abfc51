// A veiled video that is cut short, or has a flipped bit, opens only if its whole source comes back.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "job/video/hide.hpp"
#include "job/video/open.hpp"

namespace chaoscrypt::job::video {
namespace {

constexpr const char* kSource = "tests/golden/veiled-video-1/original.mp4";
constexpr std::size_t kTrials = 200;

Bytes bytesOf(const std::string& path) {
  const InputFile file(path);
  return file.bytesAt(0, file.size());
}

struct Case {
  const char* video;
  const char* damaged;
  const char* opened;
};

void PrintTo(const Case& value, std::ostream* stream) {
  *stream << value.damaged << "-as-" << value.opened;
}

/// In the program's own process, since starting it takes ten times as long as a trial.
class DamagedVideo : public testing::TestWithParam<Case> {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    OutputOptions output{pathOf(GetParam().video)};
    output.sidecar = GetParam().video != std::string_view(GetParam().damaged);
    const Outputs outputs(output, {}, {});
    CoverOptions cover;
    cover.rects = {{0, 0, 8, 8}};
    Coverage coverage(cover, outputs.run());
    HideOptions options;
    options.form = Form::Veiled;
    options.keepAudio = true;
    hide(kSource, coverage, options, keys_, outputs);
    whole_ = bytesOf(pathOf(GetParam().damaged));
    ASSERT_TRUE(opens(whole_));
  }

  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// Whether these bytes decrypt. Only the source may come of it, and only what decrypts may verify.
  bool opens(const Bytes& bytes) {
    std::ofstream(pathOf(GetParam().damaged), std::ios::binary) << ByteSpan(bytes).text();
    const std::string result = pathOf("result.mp4");
    const bool decrypted = succeeds(result);
    EXPECT_EQ(std::filesystem::exists(result), decrypted);
    EXPECT_TRUE(decrypted ? bytesOf(result) == source_ : !succeeds(""));
    std::filesystem::remove(result);
    return decrypted;
  }

  Bytes whole_;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)

 private:
  std::string pathOf(const char* name) const { return folder_ + '/' + name; }

  bool succeeds(const std::string& output) try {
    open({{{pathOf(GetParam().opened)}, {}}}, keys_.keyring(), {}, Outputs({output}, {}, {}));
    return true;
  } catch (const Error&) {
    return false;
  }

  std::string folder_ = testing::TempDir() + "damage-XXXXXX";
  Bytes source_ = bytesOf(kSource);
  SealingKeys keys_{std::vector{readKeyFile("tests/golden/1/key.txt")}};
};

INSTANTIATE_TEST_SUITE_P(Veiled, DamagedVideo,
                         testing::Values(Case{"v.mp4", "v.mp4", "v.mp4"}, Case{"v.mkv", "v.mkv", "v.mkv"},
                                         Case{"v.ts", "v.ts", "v.ts"}, Case{"v.mp4", "v.mp4.veil", "v.mp4"},
                                         Case{"v.mp4", "v.mp4.veil", "v.mp4.veil"}));

TEST_P(DamagedVideo, CutShort) {
  // A cut just before a piece leaves only whole pieces, and looks most like an excerpt.
  std::vector<std::size_t> sizes;
  const std::string_view text = ByteSpan(whole_).text();
  for (std::size_t at = text.find("chaosvid"); at != std::string_view::npos;
       at = text.find("chaosvid", at + 1))
    sizes.push_back(at);
  while (sizes.size() < kTrials) sizes.push_back(random_() % whole_.size());
  std::size_t opened = 0;
  for (const std::size_t size : sizes) {
    SCOPED_TRACE(size);
    opened += opens({whole_.data(), whole_.data() + size}) ? 1 : 0;
  }
  EXPECT_LT(opened, kTrials / 10);
}

TEST_P(DamagedVideo, WithAFlippedBit) {
  constexpr std::size_t kIndexBytes = 2000;
  std::size_t opened = 0;
  for (std::size_t trial = 0; trial < kTrials; ++trial) {
    // Every other flip is in the container's head, which decides what frames are read.
    const std::size_t bit = random_() % (8 * (trial % 2 == 0 ? kIndexBytes : whole_.size()));
    SCOPED_TRACE(bit);
    Bytes bytes = whole_;
    bytes.at(bit / 8) ^= 1U << bit % 8;
    opened += opens(bytes) ? 1 : 0;
  }
  EXPECT_LT(opened, kTrials * 9 / 10);
}

}  // namespace
}  // namespace chaoscrypt::job::video
