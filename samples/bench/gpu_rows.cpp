#include <iterator>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "gpu_peers.hpp"
#include "kit/device_mat.hpp"
#include "rows.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {
namespace {

using kit::bytesOf;

/// Calls that wait take two frames in turn.
constexpr int kPair = 2;

/// Page-locked frames, of which the first half hold the plain ones.
class PinnedFrames {
 public:
  PinnedFrames(Frames& frames, const Work& work, int count)
      : work_(work), count_(count), memory_(cuda::allocatePinned(work.span() * 2 * count)) {
    for (int i = 0; i < count; ++i) frames.host(Plain, work, i).copyTo(input(i));
  }
  cv::Mat input(int i) const {
    return {work_.size, work_.type, memory_.get() + work_.start(i), work_.pitch()};
  }
  cv::Mat output(int i) const { return input(count_ + i); }

 private:
  Work work_;
  int count_;
  cuda::Memory memory_;
};

}  // namespace

Row gpuRow(Bench& bench, const std::string& name, const Work& work, double ms) {
  return bench.report.add({name, work.name(), 0, static_cast<double>(work.bytes()), ms});
}

void requireSealed(Bench& bench, const Work& work, const std::function<cv::Mat(int)>& cipher,
                   const std::vector<cc::Envelope>& envelopes, const std::string& name) {
  Frames& frames = bench.frames;
  const int count = static_cast<int>(envelopes.size());
  frames.clear(Restored, work);
  for (int i = 0; i < count; ++i)
    bench.decryptor->decryptDetached(cipher(i), frames.host(Restored, work, i), envelopes[i]);
  require(frames.isPlain(Restored, work, count), name);
}

void requireSealedOnDevice(Bench& bench, const Work& work, const std::vector<cc::Envelope>& envelopes,
                           const std::string& name) {
  bench.frames.download(Cipher, work);
  requireSealed(
      bench, work, [&](int i) { return bench.frames.host(Cipher, work, i); }, envelopes, name);
}

RowPair timeCuda(Bench& bench, const Work& work, const std::string& suffix) {
  Frames& frames = bench.frames;
  const int count = std::min(frames.count(work), 128);
  const cuda::OwnedStream stream = cuda::createStream();
  std::vector<cc::Envelope> envelopes(count);
  frames.clearOnDevice(Restored, work);
  const double encryptMs = pipelinedMs(count, [&](int i) -> Finish {
    cv::cuda::GpuMat cipher = frames.device(Cipher, work, i);
    return [&, i, job = bench.encryptor->encryptAsync(frames.device(Plain, work, i), cipher, stream.get())] {
      envelopes[i] = job->wait();
    };
  });
  const double decryptMs = pipelinedMs(count, [&](int i) -> Finish {
    cv::cuda::GpuMat restored = frames.device(Restored, work, i);
    return [job = bench.decryptor->decryptAsync(frames.device(Cipher, work, i), restored, envelopes[i],
                                                stream.get())] { job->wait(); };
  });

  requireSealedOnDevice(bench, work, envelopes, "cuda-encrypt");
  frames.download(Restored, work);
  require(frames.isPlain(Restored, work, count), "cuda-decrypt");
  return {gpuRow(bench, "cuda-encrypt" + suffix, work, encryptMs),
          gpuRow(bench, "cuda-decrypt" + suffix, work, decryptMs)};
}

Row timeTuned(Bench& bench, const Work& work, const cuda::Tuning& tuning, bool region,
              const std::string& name) {
  Frames& frames = bench.frames;
  const int count = std::min(frames.count(work), 128);
  const Key key = Key::generateRaw();
  const Encryptor encryptor(key);
  const auto backend = cuda::Backend::create(tuning);
  const ImageInfo info{work.size.width, work.size.height, {Sample::U8, Layout::Bgr}};
  const auto view = [&](const auto& mat) { return ImageView{info, mat.data, mat.step}; };
  EncryptOptions options;
  if (region) options.region = Region::fromRects({{0, 0, 16, 16}}, info.width, info.height);
  std::vector<Envelope> envelopes(count);
  const double ms = pipelinedMs(count, [&](int i) -> Finish {
    const auto sealing = std::make_shared<Sealing>(encryptor.begin(info, options));
    const std::shared_ptr<cuda::Job> job = backend->seal(sealing->plan, view(frames.device(Plain, work, i)),
                                                         view(frames.device(Cipher, work, i)), nullptr);
    return [&, i, sealing, job] {
      job->finishSeal(sealing->envelope);
      envelopes[i] = std::move(sealing->envelope);
    };
  });
  frames.download(Cipher, work);
  const Decryptor decryptor(key);
  frames.clear(Restored, work);
  for (int i = 0; i < count; ++i)
    decryptor.decryptDetached(view(frames.host(Cipher, work, i)), envelopes[i],
                              view(frames.host(Restored, work, i)));
  require(frames.isPlain(Restored, work, count), name);
  return gpuRow(bench, name, work, ms);
}

Row timeDeviceCopy(Bench& bench, const Work& work) {
  Frames& frames = bench.frames;
  const int count = frames.count(work);
  const int burst = std::max(4 * count, 16);
  frames.clearOnDevice(Restored, work);
  const double ms = medianMs(1, [&](int) {
    for (int i = 0; i < burst; ++i)
      cuda::copyAsync(bytesOf(frames.device(Plain, work, i % count)),
                      bytesOf(frames.device(Restored, work, i % count)), nullptr);
    cuda::synchronize(nullptr);
  });
  frames.download(Restored, work);
  require(frames.isPlain(Restored, work, count), "device-copy");
  return gpuRow(bench, "device-copy", work, ms / burst);
}

Row timePcie(Bench& bench, const Work& work) {
  Frames& frames = bench.frames;
  const PinnedFrames pinned(frames, work, kPair);
  const cuda::OwnedStream up = cuda::createStream();
  const cuda::OwnedStream down = cuda::createStream();
  // A download fetches what the upload before it left, so one check covers both.
  const auto time = [&](const char* name, bool upload, bool download) {
    for (int i = 0; i < kPair; ++i) pinned.output(i) = 0;
    const double ms = medianMs(kPair, [&](int i) {
      if (upload)
        cuda::copyAsync(bytesOf(pinned.input(1 - i)), bytesOf(frames.device(Restored, work, 1 - i)),
                        up.get());
      if (download)
        cuda::copyAsync(bytesOf(frames.device(Restored, work, i)), bytesOf(pinned.output(i)), down.get());
      cuda::synchronize(up.get());
      cuda::synchronize(down.get());
    });
    for (int i = 0; download && i < kPair; ++i)
      require(cv::norm(pinned.input(i), pinned.output(i), cv::NORM_INF) == 0, name);
    return gpuRow(bench, name, work, ms);
  };
  frames.clearOnDevice(Restored, work);
  time("pcie-to-device", true, false);
  time("pcie-to-host", false, true);
  return time("pcie-both-ways", true, true);
}

Row timeHostToHost(Bench& bench, const Work& work, bool pinned) {
  Frames& frames = bench.frames;
  const PinnedFrames locked(frames, work, kPair);
  const auto output = [&](int i) { return pinned ? locked.output(i) : frames.host(Cipher, work, i); };
  cc::EncryptParams params;
  params.viaGpu = true;
  std::vector<cc::Envelope> envelopes(kPair);
  const double ms = medianMs(kPair, [&](int i) {
    envelopes.at(i) = bench.encryptor->encryptDetached(pinned ? locked.input(i) : frames.host(Plain, work, i),
                                                       output(i), cv::noArray(), params);
  });
  const std::string name = pinned ? "cuda-host-to-host-pinned" : "cuda-host-to-host-pageable";
  requireSealed(bench, work, output, envelopes, name);
  return gpuRow(bench, name, work, ms);
}

Row timeOverlapped(Bench& bench, const Work& work) {
  Frames& frames = bench.frames;
  const int count = std::min(frames.count(work), static_cast<int>(kInFlight));
  const PinnedFrames pinned(frames, work, count);
  std::vector<cuda::OwnedStream> streams;
  std::generate_n(std::back_inserter(streams), count, cuda::createStream);
  std::vector<cc::Envelope> envelopes(count);
  frames.clearOnDevice(Cipher, work);
  const double ms = pipelinedMs(count, [&](int i) -> Finish {
    const cuda::Stream stream = streams[i].get();
    cv::cuda::GpuMat frame = frames.device(Cipher, work, i);
    const cv::cuda::GpuMat uploaded = frames.device(Restored, work, i);
    cuda::copyAsync(bytesOf(pinned.input(i)), bytesOf(uploaded), stream);
    const auto job = bench.encryptor->encryptAsync(uploaded, frame, stream);
    cuda::copyAsync(bytesOf(frame), bytesOf(pinned.output(i)), stream);
    return [&, i, job] {
      envelopes[i] = job->wait();
      cuda::synchronize(streams[i].get());
    };
  });
  const std::string name = "cuda-host-to-host-overlapped";
  requireSealed(
      bench, work, [&](int i) { return pinned.output(i); }, envelopes, name);
  return gpuRow(bench, name, work, ms);
}

double extraDeviceMemory(Bench& bench, const Work& work) {
  const cv::cuda::GpuMat plain = bench.frames.device(Plain, work, 0);
  cv::cuda::GpuMat cipher = bench.frames.device(Cipher, work, 0);
  const auto before = static_cast<double>(freeDeviceMemory());
  const auto encryptor = cc::Encryptor::create(bench.key);
  encryptor->encryptDetached(plain, cipher);
  return before - static_cast<double>(freeDeviceMemory());
}

}  // namespace chaoscrypt::bench
