#include "chaoscrypt/region_text.hpp"

#include <gtest/gtest.h>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::test {
namespace {

TEST(RegionText, BothFormsGiveTheSameRectangle) {
  for (const char* text : {"40,30,200,100", " 40, 30, 200, 100\r\n", "200x100+40+30", "200X100 +040 +30"})
    EXPECT_EQ(rectText(parseRect(text)), "40,30,200,100") << text;
  for (const char* text : {"-4,-3,20,10", "20x10-4-3", "20x10+-4+-3"})
    EXPECT_EQ(rectText(parseRect(text)), "-4,-3,20,10") << text;
}

TEST(RegionText, AnythingElseIsRefused) {
  for (const char* text :
       {"", "1,2,3", "1,2,3,4,5", "1,2,3,4x", "1.5,2,3,4", "1 2 3 4", "1,2,0,4", "1,2,3,-4", "20x10",
        "20x10+4", "50%x10+0+0", "--1,2,3,4", "1,2,3,4294967297", "1,2,3,99999999999999999999999"}) {
    EXPECT_THROW(parseRect(text), Error) << text;
  }
}

}  // namespace
}  // namespace chaoscrypt::test
