#include <map>

#include "kit/image_output.hpp"
#include "kit/options.hpp"
#include "kit/program.hpp"
#include "modes.hpp"

namespace chaoscrypt::bench {
namespace {

constexpr const char* kUsage =
    R"(chaoscrypt-bench cipher|threads|sizes|sort|blocks [--size WxH] [--json] [--plot FILE.png]

Times the public calls beside their peers, and checks every result. Figures are medians.

  cipher   OpenMP and CUDA against copies, OpenSSL and a textbook chaos cipher
  threads  speed against the number of threads
  sizes    speed against the image's size, and which back end wins where
  sort     the GPU's bitonic sort against std::sort and CUB's radix sort
  blocks   the launch planner's block shapes against a sweep of others)";

int run(int argc, char** argv) {
  std::vector<std::string> words;
  cv::Size size;
  bool json = false;
  std::string plot;
  kit::Options options(kUsage);
  options.positionals(words);
  options.size(
      "size", size.width, size.height, 1 << 17,
      "the RGB8 frame (default 4K, for blocks 8 of them); for sizes and sort, the most pixels or keys");
  options.flag("json", json, "print JSON instead of a table");
  options.text("plot", "FILE.png", plot, "draw the charts");
  if (!options.parse(argc, argv)) return 0;

  const std::map<std::string, void (*)(Report&, GivenSize)> modes{{"cipher", runCipher},
                                                                  {"threads", runThreads},
                                                                  {"sizes", runSizes},
                                                                  {"sort", runSort},
                                                                  {"blocks", runBlocks}};
  if (words.size() != 1 || modes.count(words[0]) == 0) {
    throw kit::Failure(kit::kUsageStatus, "name one of cipher, threads, sizes, sort and blocks. See --help.");
  }
  if (!plot.empty()) kit::requireImagePath(plot);

  Report report(json);
  modes.at(words[0])(report, options.given("size") ? GivenSize(size) : std::nullopt);
  report.finish();
  if (!plot.empty()) kit::writeImage(plot, kit::drawCharts(report.charts));
  return 0;
}

}  // namespace
}  // namespace chaoscrypt::bench

int main(int argc, char** argv) {
  return chaoscrypt::kit::runProgram("chaoscrypt-bench", [&] { return chaoscrypt::bench::run(argc, argv); });
}
