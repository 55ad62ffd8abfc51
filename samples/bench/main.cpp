#include <functional>
#include <map>

#include "kit/image_output.hpp"
#include "kit/program.hpp"
#include "modes.hpp"

namespace chaoscrypt::bench {
namespace {

constexpr const char* kUsage =
    R"(Times the public calls beside their peers, and checks every result. Figures are medians.

  cipher     OpenMP and CUDA against copies, OpenSSL and a textbook chaos cipher
  pipelines  small frames, batches and moving faces, and the cost of one call
  faces      one pass of the face network and the whole search, in frames made of --picture
  threads    speed against the number of threads
  sizes      speed against the image's size, and which back end wins where
  sort       the GPU's bitonic sort against std::sort and CUB's radix sort
  blocks     the launch planner's block shapes against a sweep of others)";

apps::Status run(const apps::Arguments& arguments) {
  const std::vector<std::string>& words = arguments.operands();
  const std::string plot = arguments.text("plot");
  const auto size = arguments.size("size", 1 << 17);
  const std::string picture = arguments.text("picture");
  const auto faces = [&](Report& report, GivenSize given) { runFaces(report, given, picture); };
  const std::map<std::string, std::function<void(Report&, GivenSize)>> modes{
      {"faces", faces},    {"cipher", runCipher}, {"pipelines", runPipelines}, {"threads", runThreads},
      {"sizes", runSizes}, {"sort", runSort},     {"blocks", runBlocks}};
  if (words.size() != 1 || modes.count(words[0]) == 0) {
    throw apps::Failure(apps::Status::Usage,
                        "name one of cipher, pipelines, faces, threads, sizes, sort and blocks. See --help.");
  }
  if (picture.empty() == (words[0] == "faces"))
    throw apps::Failure(apps::Status::Usage, "faces needs --picture FILE, and no other mode takes it.");
  if (!plot.empty()) kit::requireImagePath(plot);

  Report report(arguments.has("json"));
  modes.at(words[0])(report, size ? GivenSize({size->first, size->second}) : std::nullopt);
  report.finish();
  if (!plot.empty()) kit::writeImage(plot, chart::drawCharts(report.charts));
  return apps::Status::Done;
}

apps::Command command() {
  return {"",
          kUsage,
          "cipher|pipelines|threads|sizes|sort|blocks [--size WxH] [--json] [--plot FILE.png]\n"
          "faces --picture FILE [--size WxH] [--json] [--plot FILE.png]",
          {{"size", "WxH",
            "The RGB8 frame (default 4K; for pipelines and faces 1080p, for blocks 8 of 4K); for sizes and "
            "sort, the most "
            "pixels or keys."},
           {"picture", "FILE", "For faces: a photograph, which is repeated to fill each frame."},
           {"json", nullptr, "Print JSON instead of a table."},
           {"plot", "FILE.png", "Draw the charts."}},
          "  chaoscrypt-bench cipher --size 1920x1080\n  chaoscrypt-bench threads --plot threads.png\n",
          run};
}

}  // namespace
}  // namespace chaoscrypt::bench

int main(int argc, char** argv) {
  return chaoscrypt::kit::runSample("chaoscrypt-bench", chaoscrypt::bench::command(), argc, argv);
}
