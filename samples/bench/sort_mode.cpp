#include <algorithm>
#include <random>

#include "chaoscrypt/cuda/sort.hpp"
#include "gpu_peers.hpp"
#include "modes.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {
namespace {

/// Sorts of one length. A 64-bit key is as the cipher's: 32 random bits above its index.
template <class Key>
class Sorts {
 public:
  Sorts(Report& report, std::size_t count) : report_(report), keys_(count), bytes_(count * sizeof(Key)) {
    draw();
  }

  /// Each turn has new keys, or the branch predictor would learn them. The last turn's are the GPU's input.
  Row onHost() {
    const auto turn = [this](int number) {
      if (number > 0) draw();
      sorted_ = keys_;
      return millisecondsOf([this] { std::sort(sorted_.begin(), sorted_.end()); });
    };
    const double ms = medianOf(turn, keys_.size() > (1 << 21) ? 1 : 3, 20);
    require(std::is_sorted(sorted_.begin(), sorted_.end()), "std-sort");
    return add("std-sort", 1, ms);
  }

  /// The bitonic sort, and CUB's with its scratch memory at hand. Each is timed from the call to the end of
  /// its wait.
  std::pair<Row, Row> onDevice() {
    const cuda::Memory input = cuda::allocateDevice(bytes_);
    const cuda::Memory output = cuda::allocateDevice(bytes_);
    Key* const in = reinterpret_cast<Key*>(input.get());
    Key* const out = reinterpret_cast<Key*>(output.get());
    copy(keys_.data(), in);
    const auto time = [&](const char* name, const std::function<void()>& sort) {
      const auto turn = [&](int) {
        copy(in, out);
        return millisecondsOf([&] {
          sort();
          cuda::synchronize(nullptr);
        });
      };
      turn(0);
      const double ms = medianOf(turn, 5, 20);
      copy(out, keys_.data());
      require(keys_ == sorted_, name);
      return add(name, 0, ms);
    };
    const auto count = static_cast<int>(keys_.size());
    std::size_t scratchBytes = 0;
    radixSort(nullptr, scratchBytes, in, out, count);
    const cuda::Memory scratch = cuda::allocateDevice(scratchBytes);
    return {time("bitonic-sort", [&] { cuda::bitonicSort(out, nullptr, count, nullptr); }),
            time("cub-radix-sort", [&] { radixSort(scratch.get(), scratchBytes, in, out, count); })};
  }

 private:
  void draw() {
    for (std::size_t i = 0; i < keys_.size(); ++i)
      keys_[i] = static_cast<Key>(sizeof(Key) == 4 ? random_() : std::uint64_t{random_()} << 32 | i);
  }

  void copy(Key* from, Key* to) const {
    const auto view = [this](Key* keys) {
      return ImageView{{static_cast<int>(bytes_), 1, {}}, reinterpret_cast<std::uint8_t*>(keys), bytes_};
    };
    cuda::copyAndWait(view(from), view(to));
  }

  Row add(const char* name, int threads, double ms) {
    return report_.add({name, cv::format("%zu keys of %zu bits", keys_.size(), 8 * sizeof(Key)), threads,
                        static_cast<double>(bytes_), ms});
  }

  Report& report_;
  std::vector<Key> keys_;
  std::vector<Key> sorted_;
  std::size_t bytes_;
  std::mt19937 random_;
};

}  // namespace

void runSort(Report& report, GivenSize largest) {
  const bool gpu = cuda::haveGpu();
  if (!gpu) report.remark("Skipped the GPU's sorts: there is no GPU.");
  const std::size_t most = largest
                               ? std::max<std::size_t>(256, std::size_t{1} * largest->width * largest->height)
                               : 1 << (gpu ? 27 : 22);
  std::vector<std::size_t> counts{1000, 5001, 100'003, 3'000'017, 20'000'003};
  for (int bits = 8; bits <= 27; ++bits) counts.push_back(std::size_t{1} << bits);
  std::sort(counts.begin(), counts.end());

  chart::Chart chart{"Sorting 32-bit keys", {"keys", true}, {"ms", true}, {{"std::sort", {}}}};
  if (gpu) chart.series.insert(chart.series.end(), {{"bitonic", {}}, {"CUB radix", {}}});
  for (const std::size_t count : counts) {
    if (count > most) break;
    Sorts<std::uint32_t> sorts(report, count);
    const Row host = sorts.onHost();
    chart.series[0].points.emplace_back(count, host.ms);
    if (!gpu) continue;
    const auto [bitonic, radix] = sorts.onDevice();
    chart.series[1].points.emplace_back(count, bitonic.ms);
    chart.series[2].points.emplace_back(count, radix.ms);
    report.note(cv::format("bitonic against std::sort at %zu", count), host.ms / bitonic.ms, "x");
  }
  // The rows and columns of common frames, and of a 400 MB image.
  for (const std::size_t count : {256, 1080, 2160, 3840, 6000, 8192, 16320, 34560}) {
    if (!gpu || count > most) break;
    Sorts<std::uint64_t> sorts(report, count);
    sorts.onHost();
    const auto [bitonic, radix] = sorts.onDevice();
    report.note(cv::format("bitonic against CUB on %zu of the cipher's keys", count), radix.ms / bitonic.ms,
                "x");
  }
  report.charts.push_back(chart);
}

}  // namespace chaoscrypt::bench
