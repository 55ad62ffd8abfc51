#include <gtest/gtest.h>

#include "chaoscrypt/veiled.hpp"
#include "support/vectors.hpp"

namespace chaoscrypt::test {
namespace {

TEST(Golden, EveryVeiledFileHasItsOutcome) {
  const std::filesystem::path folder = "tests/golden/veiled-1";
  const std::map<Shown, std::string> names{
      {Shown::Absent, "absent"}, {Shown::Same, "same"}, {Shown::Changed, "changed"}};
  std::ifstream list(folder / "vectors.txt");
  int count = 0;
  for (std::string file, key, context, outcome; list >> file >> key >> context >> outcome; ++count) {
    DecryptOptions options;
    if (context != "-") options.context = context;
    const auto open = [&] {
      const Unveiled opened =
          unveil(Opener(readKey("tests/golden/1", key)), readBytes(folder / file), options);
      EXPECT_EQ(opened.original, readBytes(folder / "original.jpg")) << file;
      return names.at(opened.shown);
    };
    EXPECT_EQ(outcomeOf(open), outcome) << file;
  }
  EXPECT_GE(count, 16);
}

}  // namespace
}  // namespace chaoscrypt::test
