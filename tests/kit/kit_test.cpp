#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>

#include "kit/csv.hpp"
#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "shell/arguments.hpp"
#include "shell/json.hpp"

namespace chaoscrypt::kit {
namespace {

TEST(Kit, JsonKeepsAnyTextAsText) {
  const apps::Json value{{"a\"b", {"\\\n\xff\xc3\xa9", 1.5, NAN, 7, true}}};
  EXPECT_EQ(apps::jsonLine(value), R"({"a\"b":["\\\n\ufffd\u00e9",1.5,null,7,true]})"
                                   "\n");
}

TEST(Kit, CsvKeepsAnyTextAsText) {
  EXPECT_EQ(csvLine({"a,\"b\"", "=1+2", "-1.5", "", "-x"}), "\"a,\"\"b\"\"\",'=1+2,-1.5,,'-x\n");
}

TEST(Kit, OptionsReadGoodValuesAndRefuseOthers) {
  int width = 0;
  int height = 0;
  double real = 0;
  const auto read = [&](const apps::Arguments& options) {
    std::tie(width, height) = options.size("size", 100).value_or(std::pair(0, 0));
    options.read("real", real, -5, 5);
    return apps::Status::Done;
  };
  const apps::Command command{"", "", "", {{"size", "WxH", "", 's'}, {"real", "X", ""}}, "", read, false};
  const auto status = [&](const std::vector<std::string>& words) {
    return static_cast<int>(apps::reporting("", [&] { return apps::runCommand(command, words); }));
  };
  EXPECT_EQ(status({"-s", "30x20", "--real", "-0.5"}), 0);
  EXPECT_EQ(std::tuple(width, height, real), std::tuple(30, 20, -0.5));
  for (const char* word :
       {"--size=30", "--size=0x1", "--size=1x101", "--size=1x2x", "--real=nan", "--re=1", "stray"}) {
    EXPECT_EQ(status({word}), 2) << word;
  }
}

TEST(Kit, FramesAreNumberedWithoutAFormatString) {
  const std::string folder = testing::TempDir() + "kit %s%n" + std::to_string(getpid());
  for (const auto& [path, second] :
       {std::pair{"", "/frame-00001.png"}, {"/a%03d.png", "/a001.png"}, {"/b.png", "/b-00001.png"}}) {
    FrameSink sink(folder + path, {4, 4}, 25);
    for (int i = 0; i < 2; ++i) sink.write(cv::Mat::zeros(4, 4, CV_8UC3));
    EXPECT_TRUE(std::filesystem::exists(folder + second)) << second;
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace chaoscrypt::kit
