#include <sys/resource.h>

#include "chaoscrypt/cpu.hpp"
#include "rows.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {

RowPair timeOpenMp(Bench& bench, const Work& work, int threads) {
  Frames& frames = bench.frames;
  const int count = frames.count(work);
  cc::EncryptParams encrypting;
  cc::DecryptParams decrypting;
  encrypting.threads = decrypting.threads = threads;
  std::vector<cc::Envelope> envelopes(count);
  frames.clear(Restored, work);
  const double encryptMs = medianMs(count, [&](int i) {
    envelopes[i] = bench.encryptor->encryptDetached(frames.host(Plain, work, i), frames.host(Cipher, work, i),
                                                    cv::noArray(), encrypting);
  });
  const double decryptMs = medianMs(count, [&](int i) {
    bench.decryptor->decryptDetached(frames.host(Cipher, work, i), frames.host(Restored, work, i),
                                     envelopes[i], decrypting);
  });
  require(frames.isPlain(Restored, work, count) && !frames.isPlain(Cipher, work, count), "openmp-encrypt");
  const int used = threadCount(work.bytes(), threads);
  const auto bytes = static_cast<double>(work.bytes());
  return {bench.report.add({"openmp-encrypt", work.name(), used, bytes, encryptMs}),
          bench.report.add({"openmp-decrypt", work.name(), used, bytes, decryptMs})};
}

Row timeExactForm(Bench& bench, const Work& work) {
  Frames& frames = bench.frames;
  std::vector<cv::Mat> ciphers(frames.count(work));
  const int count = frames.count(work);
  const double ms =
      medianMs(count, [&](int i) { bench.encryptor->encrypt(frames.host(Plain, work, i), ciphers[i]); });
  frames.clear(Restored, work);
  for (int i = 0; i < count; ++i) bench.decryptor->decrypt(ciphers[i], frames.host(Restored, work, i));
  require(frames.isPlain(Restored, work, count), "openmp-encrypt-exact");
  return bench.report.add({"openmp-encrypt-exact", work.name(), threadCount(work.bytes(), 0),
                           static_cast<double>(work.bytes()), ms});
}

double extraHostMemory(Bench& bench, const Work& work) {
  const auto peakAfter = [&bench](const Work& what) {
    Frames& frames = bench.frames;
    const cc::Envelope envelope =
        cc::encryptDetached(frames.host(Plain, what, 0), frames.host(Cipher, what, 0), bench.key);
    cc::decryptDetached(frames.host(Cipher, what, 0), frames.host(Restored, what, 0), envelope, bench.key);
    rusage usage{};
    require(getrusage(RUSAGE_SELF, &usage) == 0, "getrusage");
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
  };
  // A small image first, so that loading the libraries' code does not count.
  const double before = peakAfter({{64, 64}});
  return peakAfter(work) - before;
}

}  // namespace chaoscrypt::bench
