// The parts of libs/detect that need no picture file: rounding, pixel formats, patterns, and pairing names.
#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <sstream>

#include "detect/box.hpp"
#include "detect/eight_bit.hpp"
#include "detect/labels/pairing.hpp"
#include "detect/text/kinds.hpp"
#include "detect/text_kinds.hpp"

namespace chaoscrypt::detect {
namespace {

TEST(Boxes, FractionsRoundOutward) {
  EXPECT_EQ(roundedOutward(1.9, -0.1, 3.01, 4), (Rect{1, -1, 3, 5}));
  EXPECT_EQ(roundedOutward(1, 1, (0.1 + 0.2) * 10, 2), (Rect{1, 1, 2, 1}));
  EXPECT_EQ(roundedOutward(5, 5, 5 + 1e-9, 5 + 1e-9), (Rect{5, 5, 1, 1}));
  EXPECT_EQ(withMargin({10, 10, 10, 20}, 0.25), (Rect{7, 5, 16, 30}));
  for (const double right : {0.0, -1.0, 1e12, std::nan("")})
    EXPECT_THROW(roundedOutward(0, 0, right, 1), Error);
}

template <class Number>
std::vector<int> bgrOf(Sample sample, Layout layout, std::vector<Number> values,
                       Transparency transparency = Transparency::Ignored) {
  const PixelFormat format{sample, layout};
  const ImageInfo info{static_cast<int>(values.size() / format.channels()), 1, format};
  const Image bgr =
      eightBitBgr({info, reinterpret_cast<std::uint8_t*>(values.data()), info.rowBytes()}, transparency);
  return {bgr.view().data, bgr.view().data + bgr.info().rowBytes()};
}

TEST(EightBit, EveryLayoutGivesItsColours) {
  using Bgr = std::vector<int>;
  EXPECT_EQ(bgrOf<std::uint8_t>(Sample::U8, Layout::Rgb, {1, 2, 3}), (Bgr{3, 2, 1}));
  EXPECT_EQ(bgrOf<std::uint8_t>(Sample::U8, Layout::Bgra, {1, 2, 3, 0}), (Bgr{1, 2, 3}));
  EXPECT_EQ(bgrOf<std::uint8_t>(Sample::U8, Layout::GrayAlpha, {9, 0, 9, 255}, Transparency::OnGray),
            (Bgr{128, 128, 128, 9, 9, 9}));
  EXPECT_EQ(bgrOf<std::uint8_t>(Sample::U8, Layout::Cmyk, {255, 0, 0, 0, 0, 0, 0, 255}),
            (Bgr{255, 255, 0, 0, 0, 0}));
}

TEST(EightBit, OtherDepthsAreStretched) {
  const std::vector<int> ramp{255, 51, 0};
  EXPECT_EQ(bgrOf<std::uint16_t>(Sample::U16, Layout::Rgb, {0, 819, 4095}), ramp);
  EXPECT_EQ(bgrOf<std::int16_t>(Sample::S16, Layout::Rgb, {-100, -60, 100}), ramp);
  EXPECT_EQ(bgrOf<double>(Sample::F64, Layout::Rgb, {0, 51, 255}), ramp);
  EXPECT_EQ(bgrOf<std::uint16_t>(Sample::F16, Layout::Rgb, {0xbc00, 0, 0x4400}), ramp);   // -1, 0 and 4.
  EXPECT_EQ(bgrOf<std::uint16_t>(Sample::BF16, Layout::Rgb, {0xbf80, 0, 0x4080}), ramp);  // The same.
  EXPECT_EQ(bgrOf<float>(Sample::F32, Layout::Rgb, {NAN, 1, INFINITY}), (std::vector<int>{255, 255, 0}));
}

/// The words of the line that some run holds.
std::string covered(const TextPattern& pattern, const std::string& line) {
  std::istringstream stream(line);
  const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
  std::set<std::size_t> held;
  for (auto [first, last] : pattern.runsIn(words)) {
    while (first <= last) held.insert(first++);
  }
  std::string text;
  for (const std::size_t i : held) text += (text.empty() ? "" : " ") + words[i];
  return text;
}

std::string covered(const char* expression, const std::string& line) {
  return covered(TextPattern(expression), line);
}

TEST(Patterns, MatchAcrossSpacesAndNoFurther) {
  for (const char* card :
       {R"(\d{16})", R"(\b\d{16}\b)", R"(^\d{16}$)", R"((\d{4} ){3}\d{4})", R"((\d[ -]?){16})"})
    EXPECT_EQ(covered(card, "Card 4111 2222 3333 4444 is valid"), "4111 2222 3333 4444") << card;
  EXPECT_EQ(covered(R"(\d{4} \d{4})", "Pin 41 11 22 22 ends"), "41 11 22 22");
  EXPECT_EQ(covered(R"(\d{4}[ -]\d{4}\s\d{4})", "Pin 41112222 3333 ends"), "41112222 3333");
  EXPECT_EQ(covered(R"((?<=No\. )\d+)", "No. 12 of 34"), "12");
  EXPECT_EQ(covered(R"(\d{16})", "Card 4111 2222 3333"), "");
  EXPECT_EQ(covered(R"(\S+@\S+\.\S+)", "Write to ana @example.org or call 12 34"), "ana @example.org");
  EXPECT_EQ(covered(R"([A-Z]{2}\d\d[A-Z\d]{11,30})", "IBAN GB82 WEST 1234 5698 7654 32 THANKS"),
            "GB82 WEST 1234 5698 7654 32");
  EXPECT_EQ(covered("(?i)ana lópez", "Dear Ana López, hello"), "Ana López,");
  EXPECT_EQ(covered("x*", "no such letter"), "");
}

TEST(Patterns, MatchAcrossDashesAndLeaveAmounts) {
  EXPECT_EQ(covered(R"(\d{13,19})", "Card 5500-0000-0000-0004 ends"), "5500-0000-0000-0004");
  EXPECT_EQ(covered(R"(\d{16})", "Card 5500 – 0000 – 0000 – 0004 ends"), "5500 – 0000 – 0000 – 0004");
  EXPECT_EQ(covered("López", "Ana Ló- pez wrote"), "Ló- pez");
  EXPECT_EQ(covered(R"(\S+@\S+)", "08/27 120.00 7 ann42@example.org 75.50"), "ann42@example.org");
}

TEST(Patterns, EachKindCoversItsFormsAndNotTheirNeighbours) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> forms{
      {"cards", {"4111 1111 1111 1112", "3782-822463-10005", "4111.1111.1111.1111", "4111 11#1 1111 1111"}},
      {"emails", {"a.b+c@mail.example.co.uk", "josé@example.org", "ann @example.org"}},
      {"phones",
       {"+44 20 7946 0958", "(555) 123-4567", "555.123.4567", "030/1234567", "06 12 34 56 78",
        "+1 (555) 123 4567"}},
      {"ibans",
       {"GB82 WEST 1234 5698 7654 32", "DEB9370400440532013000", "MT84 MALT 0110 0001 2345 MTLC AST0 01S"}},
      {"ssns", {"078-05-1120", "078 05 1120"}},
      {"ips", {"192.168.0.17", "2001:db8:85a3::8a2e:370:7334", "fe80::1"}},
      {"urls", {"https://example.org/a?b=c", "www.example.de", "example.com/path"}},
      {"dates", {"31.12.1999", "1999-12-31", "1/2/99", "3rd March 1984", "March 3, 1984"}}};
  ASSERT_EQ(forms.size(), kTextKinds.size());
  for (const auto& [kind, texts] : forms) {
    const TextPattern pattern = patternOfKind(kind).pattern;
    for (const std::string& text : texts)
      EXPECT_EQ(covered(pattern, "It is " + text + " for you"), text) << kind;
    EXPECT_EQ(covered(pattern, "We sent 2 @ 1,250.00 and 75.50 at 12:30 on Monday. THANK YOU VERY MUCH"), "")
        << kind;
  }
}

TEST(Patterns, TakeLettersForTheDigitsThatTheyLookLike) {
  EXPECT_EQ(covered(R"(\d{16})", "Card 4l11 2O22. 33S3 4444"), "4l11 2O22. 33S3 4444");
  EXPECT_EQ(covered(R"([A-Z]\d{8})", "Passport B1234O678"), "B1234O678");
  EXPECT_EQ(covered(R"(\d{4})", "SOIL BOSS"), "");
  EXPECT_THROW(TextPattern("(open"), Error);
}

/// For each picture, the entry's name, "?" for a doubt or "-" for none.
std::string paired(const std::vector<std::string>& names, const std::vector<std::string>& pictures) {
  std::vector<Entry> entries(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    entries[i].file = names[i];
    entries[i].extended = names[i].find('.') != std::string::npos;
  }
  const std::map<std::string, Pairing> pairs = pairUp(entries, pictures);
  std::string text;
  for (const std::string& picture : pictures) {
    const auto pair = pairs.find(picture);
    text += text.empty() ? "" : " ";
    text += pair == pairs.end() ? "-" : pair->second.doubt.empty() ? names[pair->second.entry] : "?";
  }
  return text;
}

TEST(Pairing, AnEntryGoesToOnePicture) {
  EXPECT_EQ(paired({"a.jpg", "s/a.jpg"}, {"p/a.jpg", "p/s/a.jpg"}), "a.jpg s/a.jpg");
  EXPECT_EQ(paired({"a.jpg"}, {"p/s/a.jpg", "p/a.jpg"}), "- a.jpg");
  EXPECT_EQ(paired({"a.jpg"}, {"p/a.jpg", "q/a.jpg"}), "? ?");
  EXPECT_EQ(paired({"a"}, {"a.jpg", "a.png"}), "? ?");
  EXPECT_EQ(paired({"a.jpg", "./a.jpg"}, {"a.jpg"}), "?");
  EXPECT_EQ(paired({"day1/a.jpg", "a.jpg"}, {"day2/ba.jpg", "day2/a.png"}), "- -");
  EXPECT_EQ(paired({"day1/a.jpg"}, {"day2/a.jpg"}), "-");
}

TEST(Pairing, NamesComeFromOtherSystems) {
  EXPECT_EQ(paired({R"(C:\set\s\a.jpg)"}, {"p/a.jpg", "p/s/a.jpg"}), R"(- C:\set\s\a.jpg)");
  EXPECT_EQ(paired({"../p/a.jpg"}, {"/home/p/a.jpg"}), "../p/a.jpg");
  EXPECT_EQ(paired({"e\u0301.jpg"}, {"\u00e9.jpg"}), "e\u0301.jpg");
}

}  // namespace
}  // namespace chaoscrypt::detect
