#include "chaoscrypt/packed_file.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::test {
namespace {

TEST(PackedFile, EverySizeComesBackWithLessThanARowOfPadding) {
  for (const std::size_t size : {0, 1, 63, 64, 65, 4095, 4096, 100003}) {
    Bytes contents(size);
    std::iota(contents.begin(), contents.end(), 1);
    const PackedFile packed = packFile(contents, "scans/report.pdf");
    EXPECT_LE(packed.image.info().pixels(), size + packed.image.info().width);
    const UnpackedFile file = unpackFile(packed.image.view(), packed.record);
    EXPECT_EQ(Bytes(file.contents.begin(), file.contents.end()), contents);
    EXPECT_EQ(file.name, "report.pdf");
  }
}

TEST(PackedFile, AStoredNameIsNeverAPath) {
  const PackedFile packed = packFile(Bytes(5), "");
  for (const auto& [stored, name] : std::map<std::string, std::string>{
           {"../../.bashrc", "bashrc"}, {"..", ""}, {"C:\\a\\b.txt", "b.txt"}, {"-rf\n\x1b", "rf__"}}) {
    Bytes record = packed.record;
    record.insert(record.end(), stored.begin(), stored.end());
    EXPECT_EQ(unpackFile(packed.image.view(), record).name, name);
  }
}

TEST(PackedFile, ARecordThatDoesNotFitIsRefused) {
  const PackedFile packed = packFile(Bytes(5), "a");
  EXPECT_THROW(unpackFile(packed.image.view(), packFile(Bytes(65), "a").record), Error);
  EXPECT_THROW(unpackFile(packed.image.view(), Bytes(7)), Error);
  EXPECT_THROW(unpackFile(packed.image.view(), Bytes(8 + 256)), Error);
  EXPECT_THROW(unpackFile(Image({64, 1, {Sample::U8, Layout::Rgb}}).view(), packed.record), Error);
}

}  // namespace
}  // namespace chaoscrypt::test
