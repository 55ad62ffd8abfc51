#include <omp.h>

#include "chaoscrypt/plane.hpp"
#include "modes.hpp"
#include "rows.hpp"

namespace chaoscrypt::bench {
namespace {

const cv::Size k4K(3840, 2160);
constexpr const char* kChaCha = "openssl-chacha20-poly1305";

bool haveGpu(Report& report) {
  const std::string reason = cuda::whyNoGpu();
  if (!reason.empty()) report.remark("Skipped the CUDA rows: " + reason);
  return reason.empty();
}

void addPoint(chart::Chart& chart, const std::string& name, double x, double y) {
  auto series = std::find_if(chart.series.begin(), chart.series.end(),
                             [&name](const chart::Series& each) { return each.name == name; });
  if (series == chart.series.end()) series = chart.series.insert(series, {name, {}});
  series->points.emplace_back(x, y);
}

/// The same bytes as `large`, in other types and arrangements.
void compareLayouts(Bench& bench, const Work& large, const Row& rgb) {
  const auto sameBytes = [&large](int type, int width, int margin) {
    Work work{{width, 1}, type, margin};
    work.size.height = std::max(1, static_cast<int>(large.bytes() / work.pitch()));
    return work;
  };
  const int width = large.size.width;
  for (const auto& [name, work] : {std::pair{"gray", sameBytes(CV_8UC1, width, 0)},
                                   {"rgba", sameBytes(CV_8UC4, width, 0)},
                                   {"16-bit", sameBytes(CV_16UC3, width, 0)},
                                   {"odd-width", sameBytes(CV_8UC3, (width - 1) | 1, 0)},
                                   {"unaligned-roi", sameBytes(CV_8UC3, width, 7)}}) {
    if (work.span() > large.span()) continue;
    const Row row = timeCuda(bench, work, std::string("-") + name).encrypt;
    bench.report.note(std::string(name) + " against RGB8", row.gbPerS() / rgb.gbPerS(), "x");
  }
}

void runCipherOnGpu(Bench& bench, const Work& frame, const Work& large) {
  Report& report = bench.report;
  timeDeviceCopy(bench, frame);
  const RowPair frames = timeCuda(bench, frame);
  report.note("CUDA decrypt against encrypt", frames.encrypt.ms / frames.decrypt.ms, "x");
  timeDeviceCopy(bench, large);
  const RowPair big = timeCuda(bench, large, "-large");
  report.note("CUDA decrypt against encrypt, large", big.encrypt.ms / big.decrypt.ms, "x");
  report.note("extra device memory, large", 100 * extraDeviceMemory(bench, large) / big.encrypt.bytes,
              "% of the image");
  compareLayouts(bench, large, big.encrypt);

  const Row pcie = timePcie(bench, frame);
  report.note("host to host, overlapped, against PCIe both ways", pcie.ms / timeOverlapped(bench, frame).ms,
              "x");
  report.note("host to host, one call, against PCIe both ways",
              pcie.ms / timeHostToHost(bench, frame, true).ms, "x");
  timeHostToHost(bench, frame, false);
  timeTextbook(bench, frame, 0);
}

}  // namespace

void runCipher(Report& report, GivenSize size) {
  const Work frame{size.value_or(k4K)};
  // 400 MB for a 4K frame, unless the frame is that large itself.
  const int stacked = static_cast<int>(std::clamp<std::size_t>(400'000'000 / frame.bytes(), 1, 16));
  const Work large{{frame.size.width, frame.size.height * stacked}};
  const bool gpu = cuda::haveGpu();
  Bench bench{report, Frames((gpu ? large : frame).span())};
  const double extra = extraHostMemory(bench, frame);

  const RowPair ours = timeOpenMp(bench, frame, 0);
  const int threads = ours.encrypt.threads;
  timeOpenSsl(bench, frame, "ChaCha20-Poly1305", kChaCha, threads);
  timeOpenSsl(bench, frame, "AES-256-GCM", "openssl-aes-256-gcm", threads);
  timeMemcpy(bench, frame, threads);
  const Row textbook = timeTextbook(bench, frame, threads);
  timeExactForm(bench, frame);
  report.note("OpenMP against OpenSSL ChaCha20-Poly1305", shareOfOpenSsl(bench, frame, threads), "x");
  report.note("OpenMP against the textbook cipher", textbook.ms / ours.encrypt.ms, "x");
  report.note("OpenMP decrypt against encrypt", ours.encrypt.ms / ours.decrypt.ms, "x");
  report.note("extra host memory", 100 * extra / ours.encrypt.bytes, "% of the image");
  if (haveGpu(report)) runCipherOnGpu(bench, frame, large);
  report.charts.push_back(report.overview(frame.name()));
}

void runPipelines(Report& report, GivenSize size) {
  constexpr int kCameras = 64;
  constexpr Faces kFaces{8, 60, 200};
  constexpr Faces kBox{1, 160, 160};
  const Work video{size.value_or(cv::Size(1920, 1080)), CV_8UC3, 0, 32};
  const Work cameras{video.size, CV_8UC3, 0, kCameras};
  const Work crop{{224, 224}, CV_8UC3, 0, 256};
  const bool gpu = haveGpu(report);
  Bench bench{report, Frames((gpu ? cameras.leastFrames : video.leastFrames) / 2 * video.span())};

  timeFacesOnCpu(bench, video, kFaces, "openmp-faces");
  const Row inSmall = timeFacesOnCpu(bench, {{256, 256}}, kBox, "openmp-box");
  report.note("a box in 4K against one in 256x256",
              timeFacesOnCpu(bench, {k4K}, kBox, "openmp-box").ms / inSmall.ms, "x");
  if (gpu) {
    timeCall(bench, crop);
    timeCuda(bench, crop);
    timeCuda(bench, video);
    timeFacesOnGpu(bench, video, kFaces);
    timeBatches(bench, crop, 256);
    timeBatches(bench, video, 16);
    timeFaceBatches(bench, cameras, kFaces, kCameras);
    if (std::min(video.size.width, video.size.height) > 1)
      timeNv12FaceBatches(bench, video.size, kFaces, kCameras);
  }
  report.charts.push_back(report.overview(video.name()));
}

void runThreads(Report& report, GivenSize size) {
  const Work work{size.value_or(k4K)};
  Bench bench{report, Frames(work.span())};
  chart::Chart rate{"Encrypting " + work.name(), {"threads"}, {"GB/s"}, {}};
  chart::Chart speedUp{"Against one thread", {"threads"}, {"speed-up"}, {}};
  std::vector<Row> serial;
  const int most = omp_get_max_threads();
  for (int threads = 1; threads < 2 * most; threads *= 2) {
    const int used = std::min(threads, most);
    const std::vector<Row> rows{timeOpenMp(bench, work, used).encrypt,
                                timeOpenSsl(bench, work, "ChaCha20-Poly1305", kChaCha, used),
                                timeTextbook(bench, work, used)};
    report.note(cv::format("OpenMP against OpenSSL on %d threads", used), shareOfOpenSsl(bench, work, used),
                "x");
    if (serial.empty()) serial = rows;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      addPoint(rate, rows[i].name, used, rows[i].gbPerS());
      addPoint(speedUp, rows[i].name, used, serial[i].ms / rows[i].ms);
    }
  }
  report.charts = {rate, speedUp};
}

void runSizes(Report& report, GivenSize largest) {
  const cv::Size limit = largest.value_or(cv::Size(8192, 8192));
  const double pixels = std::max(256.0, 1.0 * limit.width * limit.height);
  Bench bench{report, Frames(Work{limit}.span())};
  const bool gpu = haveGpu(report);
  chart::Chart rate{"Encrypting a square RGB8 image", {"side in pixels", true}, {"GB/s", true}, {}};
  chart::Chart speedUp{
      "Against the same cipher on one thread", {"side in pixels", true}, {"speed-up", true}, {}};
  for (int side = 16; 1.0 * side * side <= pixels; side *= 2) {
    const Work work{{side, side}};
    const auto plot = [&](const char* name, const Row& row, const Row& serial) {
      addPoint(rate, name, side, row.gbPerS());
      addPoint(speedUp, name, side, serial.ms / row.ms);
      return row;
    };
    const Row serial = timeOpenMp(bench, work, 1).encrypt;
    plot("one thread", serial, serial);
    const Row usual = plot("default threads", timeOpenMp(bench, work, 0).encrypt, serial);
    report.note(cv::format("default threads against one, at %d", side), serial.ms / usual.ms, "x");
    std::string winner = usual.threads > 1 && usual.ms < serial.ms ? "OpenMP" : "one thread";
    if (gpu) {
      const double cpuMs = std::min(serial.ms, usual.ms);
      const bool resident = plot("CUDA, resident", timeCuda(bench, work).encrypt, serial).ms < cpuMs;
      const bool pinned =
          plot("CUDA, from pinned memory", timeHostToHost(bench, work, true), serial).ms < cpuMs;
      if (resident) winner.insert(0, "CUDA if the frame is resident, else ");
      if (resident && pinned) winner = "CUDA, even from pinned memory";
    }
    if (side <= 2048) {
      const Row textbook = timeTextbook(bench, work, 1);
      plot("textbook, OpenMP", timeTextbook(bench, work, omp_get_max_threads()), textbook);
      if (gpu) plot("textbook, CUDA", timeTextbook(bench, work, 0), textbook);
    }
    report.remark(cv::format("Fastest at %dx%d: %s.", side, side, winner.c_str()));
  }
  report.charts = {rate, speedUp};
}

void runBlocks(Report& report, GivenSize size) {
  cuda::requireDevice();
  // On a single 4K frame the 2-D kernel is done before the host has made the next call.
  const Work work{size.value_or(cv::Size(k4K.width, 8 * k4K.height))};
  Bench bench{report, Frames(work.span())};
  const auto sweep = [&](const char* kernel, bool region, cuda::Shape chosen,
                         const std::vector<cuda::Shape>& shapes) {
    const auto time = [&](std::optional<cuda::Shape> shape) {
      const cuda::Shape named = shape.value_or(chosen);
      return timeTuned(bench, work, region ? cuda::Tuning{{}, shape} : cuda::Tuning{shape, {}}, region,
                       cv::format("%s-%ux%u%s", kernel, named.x, named.y, shape ? "" : "-planned"));
    };
    chart::Chart chart{std::string("Block shapes of the ") + kernel + " kernel", {"GB/s"}, {}, {}, true};
    const Row planned = time(std::nullopt);
    addPoint(chart, planned.name, planned.gbPerS(), 0);
    double best = planned.ms;
    for (const cuda::Shape& shape : shapes) {
      const Row row = time(shape);
      addPoint(chart, row.name, row.gbPerS(), 0);
      best = std::min(best, row.ms);
    }
    report.note(std::string("the planned ") + kernel + " block against the best", best / planned.ms, "x");
    report.charts.push_back(chart);
  };
  const cuda::DeviceLimits limits = cuda::deviceLimits(cuda::currentDevice());
  const Plane plane{0,
                    0,
                    0,
                    0,
                    std::min<std::uint32_t>(work.size.width, kMaxRowBytes / 3),
                    static_cast<std::uint32_t>(work.size.height),
                    3};
  sweep("cipher", false,
        cuda::planBandBlock(plane.rowBytes(), cuda::planBandThreads(plane.rowBytes() * plane.bandRows(),
                                                                    plane.bandCount(), limits)),
        {{32, 1}, {64, 1}, {128, 1}, {256, 1}, {32, 2}, {64, 2}});
  sweep("region", true, cuda::planLaunch({work.rowBytes(), plane.height}, limits).block,
        {{32, 1}, {128, 1}, {256, 1}, {1024, 1}, {4, 2}, {64, 2}, {8, 8}, {32, 8}, {128, 8}});
}

}  // namespace chaoscrypt::bench
