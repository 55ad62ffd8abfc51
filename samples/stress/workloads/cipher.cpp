#include <deque>
#include <functional>
#include <opencv2/core.hpp>

#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "workloads/workload.hpp"

namespace chaoscrypt::stress {
namespace {

/// A picture of noise, and what the CPU made of it under a throwaway key.
struct Sealed {
  Sealed(int width, int height, Backend backend)
      : info{width, height, {Sample::U8, Layout::Rgb}}, plain(info), cipher(info) {
    cv::Mat noise(height, width, CV_8UC3, plain.view().data);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 0, 256);
    EncryptOptions options;
    options.cpu.backend = backend;
    envelope = Encryptor(key).encryptDetached(plain.view(), cipher.view(), options);
  }

  std::size_t bytes() const { return info.rowBytes() * info.height; }
  std::size_t words() const { return bytes() / sizeof(Word); }
  ImageView viewOf(void* memory) const { return {info, static_cast<std::uint8_t*>(memory), info.rowBytes()}; }

  Key key = Key::generateRaw();
  ImageInfo info;
  Image plain;
  Image cipher;
  Envelope envelope;
};

/// 1 if the opening found damage.
std::uint64_t refusals(const std::function<void()>& open) {
  try {
    open();
    return 0;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    return 1;
  }
}

/// The engine never seals twice with one nonce, so its own cipher images have no answer to be held against.
/// A turn is therefore a round trip, and the opening of what the reference back end sealed.
class CpuCipher final : public Workload {
 public:
  explicit CpuCipher(int threads) : queue_(openCpuQueue(threads)), threads_(threads) {}

  Round run(int turns, bool injectFault) override {
    EncryptOptions options;
    options.cpu.threads = threads_;
    std::uint64_t refused = 0;
    for (int turn = 0; turn < turns; ++turn) {
      const Envelope envelope = encryptor_.encryptDetached(known_.plain.view(), cipher_.view(), options);
      if (injectFault && turn == 0) queue_->flipBit(cipher_.view().row(7), 5);
      refused += openAndCompare(cipher_, envelope) + openAndCompare(known_.cipher, known_.envelope);
    }
    const std::uint64_t frames = turns;
    return {frames, refused + queue_->finish().wrongOf(2 * frames * known_.words())};
  }

 private:
  std::uint64_t openAndCompare(const Image& cipher, const Envelope& envelope) {
    DecryptOptions options;
    options.cpu.threads = threads_;
    const std::uint64_t refused =
        refusals([&] { decryptor_.decryptDetached(cipher.view(), envelope, restored_.view(), options); });
    queue_->compare(restored_.view().data, known_.plain.view().data, known_.words(), 1);
    return refused;
  }

  std::unique_ptr<Queue> queue_;
  int threads_;
  const Sealed known_{1280, 720, Backend::Reference};
  Encryptor encryptor_{known_.key};
  Decryptor decryptor_{known_.key};
  Image cipher_{known_.info};
  Image restored_{known_.info};
};

/// The GPU seals the CPU's picture under the CPU's plan, so its cipher image and tags must be the CPU's too.
/// The repeated nonce gives nothing away: the picture is always the same.
class GpuCipher final : public Workload {
 public:
  GpuCipher(std::unique_ptr<GpuQueue> queue, const Sealed& known)
      : queue_(std::move(queue)),
        known_(known),
        plan_(Decryptor(known.key).open(known.envelope, known.info)),
        plain_(known.viewOf(queue_->upload(known.plain.view().data, known.bytes()))),
        answer_(queue_->upload(known.cipher.view().data, known.bytes())),
        cipher_(known.viewOf(queue_->allocate(known.bytes()))),
        restored_(known.viewOf(queue_->allocate(known.bytes()))) {}

  Round run(int turns, bool injectFault) override {
    // Enough to keep the card busy while this thread wakes up.
    constexpr std::size_t kInFlight = 8;
    std::deque<Trip> trips;
    std::uint64_t wrong = 0;
    for (int started = 0; started < turns || !trips.empty();) {
      if (started < turns && trips.size() < kInFlight) {
        trips.push_back(start(injectFault && started == 0));
        ++started;
      } else {
        wrong += finish(trips.front());
        trips.pop_front();
      }
    }
    const std::uint64_t frames = turns;
    return {frames, wrong + queue_->finish().wrongOf(2 * frames * known_.words())};
  }

 private:
  struct Trip {
    std::unique_ptr<cuda::Job> sealing;
    std::unique_ptr<cuda::Job> opening;
  };

  Trip start(bool injectFault) {
    Trip trip;
    trip.sealing = backend_->seal(plan_, plain_, cipher_, queue_->stream());
    if (injectFault) queue_->flipBit(cipher_.row(7), 5);
    trip.opening = backend_->open(plan_, known_.envelope, cipher_, restored_, queue_->stream());
    queue_->compare(cipher_.data, answer_, known_.words(), 1);
    queue_->compare(restored_.data, plain_.data, known_.words(), 1);
    return trip;
  }

  std::uint64_t finish(const Trip& trip) const {
    Envelope envelope{known_.envelope.header, Bytes(known_.envelope.tags.size()), {}};
    trip.sealing->finishSeal(envelope);
    return (envelope.tags != known_.envelope.tags ? 1 : 0) +
           refusals([&trip] { trip.opening->finishOpen(); });
  }

  std::unique_ptr<GpuQueue> queue_;
  const Sealed& known_;
  Plan plan_;
  ImageView plain_;
  const void* answer_;
  ImageView cipher_;
  ImageView restored_;
  std::shared_ptr<cuda::Backend> backend_ = cuda::Backend::create();
};

}  // namespace

std::unique_ptr<Workload> cipherWorkloadOnCpu(int threads) {
  return std::make_unique<CpuCipher>(threads);
}

std::unique_ptr<Workload> cipherWorkloadOnGpu(std::unique_ptr<GpuQueue> queue) {
  static const Sealed kKnown(3840, 2160, Backend::OpenMp);
  return std::make_unique<GpuCipher>(std::move(queue), kKnown);
}

}  // namespace chaoscrypt::stress
