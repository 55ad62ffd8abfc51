// The steps of the GPU's JPEG decoder on the host, against libjpeg: it must take no file that libjpeg
// refuses.
#include <gtest/gtest.h>

#include <random>

#include "cuda/made_jpeg.hpp"
#include "imageio/jpeg/plain.hpp"
#include "imageio/orientation.hpp"
#include "jpeg/pixels.hpp"

namespace chaoscrypt::test {
namespace {

using namespace cuda::jpeg;

/// Empty unless the data proves sound.
Image decoded(const imageio::PlainJpeg& jpeg, Turn turn) {
  const Tables tables = tablesOf(jpeg);
  const std::vector<Chunk> chunks = chunksOf(jpeg);
  const auto count = static_cast<std::uint32_t>(chunks.size());
  std::vector<std::uint32_t> words((jpeg.data.size + kSpareBytes) / 4);
  std::memcpy(words.data(), jpeg.data.data, jpeg.data.size);
  std::vector<Border> entries(count);
  std::vector<Border> exits(count);
  std::vector<Tally> tallies(count);
  std::vector<Tally> before(count);
  std::vector<std::int16_t> coefficients(std::size_t{tables.blocks} * kBlockSize);
  const Scan scan{words.data(), chunks.data(),  count,         entries.data(),
                  exits.data(), tallies.data(), before.data(), coefficients.data()};
  for (std::uint32_t i = 0; i < count; ++i) {
    exits[i] = survey(tables, scan, i, chunks[i].first == i ? 0 : exits[i - 1]);
    if (i > 0) before[i] = before[i - 1] + tallies[i - 1];
  }
  bool sound = true;
  for (std::uint32_t i = 0; i < count; ++i) sound = storeChunk(tables, scan, i) && sound;
  if (!sound) return {};

  Bytes samples(coefficients.size());
  const Planes planes(jpeg, samples.data());
  for (std::uint32_t block = 0; block < tables.blocks; ++block)
    drawBlock(tables, coefficients.data(), block, planes);
  Image image({turn.transposed ? jpeg.height : jpeg.width,
               turn.transposed ? jpeg.width : jpeg.height,
               {Sample::U8, Layout::Rgb}});
  for (int y = 0; y < image.info().height; ++y) {
    for (int x = 0; x < image.info().width; ++x) drawPixel(planes, turn, x, y, image.view().at(x, y));
  }
  return image;
}

std::optional<imageio::Picture> emulated(ByteSpan file) {
  imageio::Picture picture;
  imageio::readPlainJpeg(fileOf(file),
                         {[](int, int) { return true; },
                          [&](const imageio::PlainJpeg& jpeg, imageio::Description description) {
                            picture.image =
                                decoded(jpeg, Turn(turnDescription(description, jpeg.width, jpeg.height)));
                            static_cast<imageio::Description&>(picture) = std::move(description);
                          }});
  return picture.image.empty() ? std::nullopt : std::optional(std::move(picture));
}

/// Returns whether the GPU would take it. Damage can overflow libjpeg's integers, so pixels are not compared.
bool expectAgreement(const Bytes& file) {
  std::optional<imageio::Picture> taken;
  try {
    taken = emulated(file);
  } catch (const imageio::UnreadableImage&) {
    EXPECT_THROW(imageio::readPicture(fileOf(file)), imageio::UnreadableImage);
  }
  if (!taken) return false;
  const imageio::Picture picture = imageio::readPicture(fileOf(file));
  EXPECT_EQ(taken->info(), picture.info());
  EXPECT_EQ(taken->metadata, picture.metadata);
  EXPECT_EQ(taken->leftOut, picture.leftOut);
  EXPECT_EQ(taken->grid.grown({20, 20, 1, 1}, 64, 64), picture.grid.grown({20, 20, 1, 1}, 64, 64));
  return true;
}

TEST(EmulatedJpeg, EveryBaselineKindAndTurnIsLibjpegs) {
  int orientation = 0;
  for (JpegKind kind : plainKinds()) {
    kind.orientation = ++orientation;
    Bytes file = jpegOf(photoOf(333, 257).view(), kind);
    const imageio::Picture wanted = imageio::readPicture(fileOf(file));
    EXPECT_LE(distance(emulated(file).value().image.view(), wanted.image.view()), 4);
    file.insert(file.end(), 100, 'x');
    EXPECT_TRUE(expectAgreement(file));
  }
}

TEST(EmulatedJpeg, OtherKindsAreLeftToLibjpeg) {
  JpegKind progressive;
  progressive.progressive = true;
  EXPECT_FALSE(emulated(jpegOf(photoOf(99, 77).view(), progressive)));
  EXPECT_FALSE(emulated(jpegOf(photoOf(99, 77).view(), {4, 1})));
  EXPECT_FALSE(emulated(jpegOf(photoOf(99, 9).view())));
}

TEST(EmulatedJpeg, NoShorterFileIsTaken) {
  const Bytes whole = jpegOf(photoOf(65, 64).view(), {2, 2, 5, 1, 30});
  for (Bytes file = whole; file.size() > 3;) {
    file.pop_back();
    EXPECT_FALSE(expectAgreement(file)) << file.size();
    Bytes ended = file;
    ended.insert(ended.end(), {0xff, JPEG_EOI});
    EXPECT_EQ(expectAgreement(ended), ended == whole) << file.size();
  }
}

TEST(EmulatedJpeg, WhatIsTakenOfChangedFilesIsWhatLibjpegReads) {
  std::mt19937 random(1);
  for (const JpegKind& kind : plainKinds()) {
    const Bytes whole = jpegOf(photoOf(81, 70).view(), kind);
    constexpr int kChanges = 600;
    int taken = 0;
    for (int i = 0; i < kChanges; ++i) {
      Bytes file = whole;
      const auto at = file.begin() + static_cast<std::ptrdiff_t>(3 + random() % (file.size() - 11));
      if (i % 4 == 0) *at ^= 1 << random() % 8;
      if (i % 4 == 1) std::fill_n(at, 1 + random() % 8, random() % 2 == 0 ? 0 : 0xff);
      if (i % 4 == 2) file.erase(at, at + static_cast<std::ptrdiff_t>(1 + random() % 8));
      if (i % 4 == 3) file.insert(at, random());
      taken += expectAgreement(file) ? 1 : 0;
    }
    EXPECT_GT(taken, kChanges / 20);
    EXPECT_LT(taken, kChanges * 3 / 4);
  }
}

}  // namespace
}  // namespace chaoscrypt::test
