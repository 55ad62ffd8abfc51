// The robust form's golden file, from the PPMs that ../run makes of it, which need no codec.
#include <cstdlib>

#include "support/images.hpp"
#include "support/vectors.hpp"

// The cross build names its own folder. The linter reads this file without that build.
#ifndef FOLDER
#define FOLDER "."
#endif

namespace chaoscrypt::test {
namespace {

Image readPpm(const std::string& name) {
  std::ifstream file(FOLDER "/" + name, std::ios::binary);
  ImageInfo info{0, 0, kRgb8};
  std::string skipped;
  (file >> skipped >> info.width >> info.height >> skipped).ignore();
  Image image(info);
  file.read(reinterpret_cast<char*>(image.view().data), static_cast<std::streamsize>(info.pixels() * 3));
  return image;
}

TEST(Golden, TheRobustFormOpens) {
  DecryptOptions options;
  options.context = "version 1";
  const Decrypted opened =
      Decryptor(Key::fromPassphrase("robust vector")).decrypt(readPpm("version1.ppm").view(), options);
  const Image card = readPpm("card.ppm");
  EXPECT_EQ(opened.report.attachments, (Attachments{{"note", {'h', 'i'}}}));
  const Region& region = opened.report.region;
  std::uint64_t error = 0;
  region.forEachRun(0, region.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    for (std::size_t i = 0; i < 3 * length; ++i)
      error += std::abs(opened.image.view().at(x, y)[i] - card.view().at(x, y)[i]);
  });
  EXPECT_LT(error, 10 * 3 * region.pixelCount());
}

}  // namespace
}  // namespace chaoscrypt::test
