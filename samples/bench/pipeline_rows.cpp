// Work as pipelines hold it: batches, and a few faces that move from frame to frame.
#include "chaoscrypt/cpu.hpp"
#include "kit/device_mat.hpp"
#include "rows.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {
namespace {

using cv::cuda::GpuMat;
using Boxes = std::vector<cv::Rect>;

/// Covers just the boxes, whose bytes a row counts.
cc::EncryptParams exactly() {
  cc::EncryptParams params;
  params.snap = false;
  return params;
}

/// Each frame's boxes, in a cycle that is far longer than any cache of tables.
class MovingBoxes {
 public:
  MovingBoxes(cv::Size picture, const Faces& faces) : frames_(4096) {
    cv::RNG random(1);
    for (Boxes& boxes : frames_) {
      for (int i = 0; i < faces.count; ++i) {
        const int width = std::min(picture.width, random.uniform(faces.smallest, faces.largest + 1));
        const int height = std::min(picture.height, random.uniform(faces.smallest, faces.largest + 1));
        boxes.emplace_back(random.uniform(0, picture.width - width + 1),
                           random.uniform(0, picture.height - height + 1), width, height);
      }
    }
  }
  const Boxes& next() { return frames_[next_++ % frames_.size()]; }

 private:
  std::vector<Boxes> frames_;
  std::size_t next_ = 0;
};

template <class Array>
std::vector<std::vector<Array>> batchesOf(int batches, int size, const std::function<Array(int)>& frame) {
  std::vector<std::vector<Array>> all(batches);
  for (int i = 0; i < batches * size; ++i) all[i / size].push_back(frame(i));
  return all;
}

/// In place, only the last encryption of each frame can be checked. So `queue(turn, envelopes)` is timed on
/// whatever the frames hold, and then runs once more on the plain ones.
Row timeInPlace(Bench& bench, const Work& work, int batch, const std::string& name,
                const std::function<Finish(int, cc::Envelope*)>& queue) {
  Frames& frames = bench.frames;
  const int turns = frames.count(work) / batch;
  std::vector<cc::Envelope> envelopes(std::size_t{1} * turns * batch);
  const auto start = [&](int turn) { return queue(turn, &envelopes[std::size_t{1} * turn * batch]); };
  const double ms = pipelinedMs(turns, start);
  for (int i = 0; i < turns * batch; ++i)
    cuda::copyAndWait(kit::bytesOf(frames.device(Plain, work, i)),
                      kit::bytesOf(frames.device(Cipher, work, i)));
  for (int turn = 0; turn < turns; ++turn) start(turn)();
  requireSealedOnDevice(bench, work, envelopes, name);
  return gpuRow(bench, name, work, ms / batch);
}

template <class Array>
Row timeFaceBatches(Bench& bench, const Work& work, MovingBoxes boxes, int batch, const std::string& name,
                    const std::function<Array(int)>& frame) {
  const cuda::OwnedStream stream = cuda::createStream();
  auto batches = batchesOf(bench.frames.count(work) / batch, batch, frame);
  std::vector<Boxes> regions(batch);
  return timeInPlace(bench, work, batch, name, [&](int turn, cc::Envelope* envelopes) -> Finish {
    for (Boxes& region : regions) region = boxes.next();
    return [=, job = bench.encryptor->encryptBatchAsync(batches[turn], batches[turn], stream.get(), regions,
                                                        {}, exactly())] {
      std::copy_n(job->wait().begin(), batch, envelopes);
    };
  });
}

}  // namespace

Row timeFacesOnCpu(Bench& bench, const Work& work, const Faces& faces, const std::string& name) {
  Frames& frames = bench.frames;
  const int count = frames.count(work);
  MovingBoxes boxes(work.size, faces);
  const auto encrypt = [&](int i) {
    return bench.encryptor->encryptDetached(frames.host(Cipher, work, i), frames.host(Cipher, work, i),
                                            boxes.next(), exactly());
  };
  const double ms = medianMs(count, encrypt);
  std::vector<cc::Envelope> envelopes;
  for (int i = 0; i < count; ++i) {
    frames.host(Plain, work, i).copyTo(frames.host(Cipher, work, i));
    envelopes.push_back(encrypt(i));
  }
  requireSealed(
      bench, work, [&](int i) { return frames.host(Cipher, work, i); }, envelopes, name);
  const double side = (faces.smallest + faces.largest) / 2.0;
  const auto covered = static_cast<std::uint64_t>(faces.count * side * side * CV_ELEM_SIZE(work.type));
  return bench.report.add(
      {name, work.name(), threadCount(covered, 0), static_cast<double>(work.bytes()), ms});
}

Row timeFacesOnGpu(Bench& bench, const Work& work, const Faces& faces) {
  const cuda::OwnedStream stream = cuda::createStream();
  MovingBoxes boxes(work.size, faces);
  return timeInPlace(bench, work, 1, "cuda-faces", [&](int i, cc::Envelope* envelope) -> Finish {
    GpuMat frame = bench.frames.device(Cipher, work, i);
    return [=, job = bench.encryptor->encryptAsync(frame, frame, stream.get(), boxes.next(), exactly())] {
      *envelope = job->wait();
    };
  });
}

Row timeFaceBatches(Bench& bench, const Work& work, const Faces& faces, int batch) {
  return timeFaceBatches<GpuMat>(bench, work, {work.size, faces}, batch,
                                 cv::format("cuda-faces-batch-%d", batch),
                                 [&](int i) { return bench.frames.device(Cipher, work, i); });
}

Row timeNv12FaceBatches(Bench& bench, cv::Size picture, const Faces& faces, int batch) {
  const Work work{{picture.width / 2 * 2, picture.height / 2 * 3}, CV_8UC1, 0, batch};
  return timeFaceBatches<cc::YuvFrame>(
      bench, work, {picture, faces}, batch, cv::format("cuda-faces-nv12-batch-%d", batch),
      [&](int i) { return cc::YuvFrame(cc::YUV_NV12, bench.frames.device(Cipher, work, i)); });
}

Row timeCall(Bench& bench, const Work& work) {
  Frames& frames = bench.frames;
  const cuda::OwnedStream stream = cuda::createStream();
  std::vector<cc::Envelope> envelopes(std::min(frames.count(work), 128));
  const auto call = [&](int turn) {
    const int i = turn % static_cast<int>(envelopes.size());
    const GpuMat plain = frames.device(Plain, work, i);
    GpuMat cipher = frames.device(Cipher, work, i);
    cv::Ptr<cc::EncryptJob> job;
    const double ms =
        millisecondsOf([&] { job = bench.encryptor->encryptAsync(plain, cipher, stream.get()); });
    envelopes[i] = job->wait();
    return ms;
  };
  const double ms = medianOf(call, static_cast<int>(envelopes.size()));
  requireSealedOnDevice(bench, work, envelopes, "cuda-call");
  return gpuRow(bench, "cuda-call", work, ms);
}

RowPair timeBatches(Bench& bench, const Work& work, int batch) {
  Frames& frames = bench.frames;
  const int turns = frames.count(work) / batch;
  const auto pool = [&](Pool which) {
    return batchesOf<GpuMat>(turns, batch, [&](int i) { return frames.device(which, work, i); });
  };
  const auto plain = pool(Plain);
  auto cipher = pool(Cipher);
  auto restored = pool(Restored);
  const cuda::OwnedStream stream = cuda::createStream();
  const std::string suffix = cv::format("-batch-%d", batch);
  std::vector<std::vector<cc::Envelope>> envelopes(turns);
  frames.clearOnDevice(Restored, work);
  const double encryptMs = pipelinedMs(turns, [&](int i) -> Finish {
    return [&, i, job = bench.encryptor->encryptBatchAsync(plain[i], cipher[i], stream.get())] {
      envelopes[i] = job->wait();
    };
  });
  const double decryptMs = pipelinedMs(turns, [&](int i) -> Finish {
    return [job = bench.decryptor->decryptBatchAsync(cipher[i], restored[i], envelopes[i], stream.get())] {
      for (const cc::BatchReport& report : job->wait()) require(report.error == 0, "cuda-decrypt-batch");
    };
  });

  std::vector<cc::Envelope> all;
  for (const auto& some : envelopes) all.insert(all.end(), some.begin(), some.end());
  requireSealedOnDevice(bench, work, all, "cuda-encrypt" + suffix);
  frames.download(Restored, work);
  require(frames.isPlain(Restored, work, turns * batch), "cuda-decrypt" + suffix);
  return {gpuRow(bench, "cuda-encrypt" + suffix, work, encryptMs / batch),
          gpuRow(bench, "cuda-decrypt" + suffix, work, decryptMs / batch)};
}

}  // namespace chaoscrypt::bench
