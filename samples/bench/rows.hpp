#pragma once

#include <opencv2/chaoscrypt.hpp>

#include "chaoscrypt/cuda/backend.hpp"
#include "frames.hpp"
#include "report.hpp"

/// The things that are timed. Each adds its rows to the report, once it has checked their results.
namespace chaoscrypt::bench {

namespace cc = cv::chaoscrypt;

struct Bench {
  Report& report;
  Frames frames;
  cc::Key key = cc::Key::generate();
  cv::Ptr<cc::Encryptor> encryptor = cc::Encryptor::create(key);
  cv::Ptr<cc::Decryptor> decryptor = cc::Decryptor::create(key);
};

struct RowPair {
  Row encrypt;
  Row decrypt;
};

/// Boxes of random sides between these two, at other places in every frame.
struct Faces {
  int count;
  int smallest;
  int largest;
};

Row gpuRow(Bench& bench, const std::string& name, const Work& work, double ms);
/// The CPU opens what the GPU wrote, so two faults cannot cancel.
void requireSealed(Bench& bench, const Work& work, const std::function<cv::Mat(int)>& cipher,
                   const std::vector<cc::Envelope>& envelopes, const std::string& name);
void requireSealedOnDevice(Bench& bench, const Work& work, const std::vector<cc::Envelope>& envelopes,
                           const std::string& name);

// `threads` is 0 for the library's own choice.
RowPair timeOpenMp(Bench& bench, const Work& work, int threads);
Row timeExactForm(Bench& bench, const Work& work);
/// The peak memory that a first detached encryption and decryption add, in bytes. Run it before all else.
double extraHostMemory(Bench& bench, const Work& work);

Row timeMemcpy(Bench& bench, const Work& work, int threads);
/// Each thread seals its share of the frame as one message, which is OpenSSL's fastest way.
Row timeOpenSsl(Bench& bench, const Work& work, const char* cipher, const std::string& name, int threads);
/// Our rate over that of OpenSSL's ChaCha20-Poly1305, from alternate calls, which share the machine's ups and
/// downs. It adds no row.
double shareOfOpenSsl(Bench& bench, const Work& work, int threads);
/// `threads` is 0 for CUDA.
Row timeTextbook(Bench& bench, const Work& work, int threads);

/// Resident frames, one after another on one stream. `suffix` ends the rows' names.
RowPair timeCuda(Bench& bench, const Work& work, const std::string& suffix = "");
/// Through the back end, since the public calls take no tuning. `region` leaves a frame's border to the 2-D
/// kernels.
Row timeTuned(Bench& bench, const Work& work, const cuda::Tuning& tuning, bool region,
              const std::string& name);
Row timeDeviceCopy(Bench& bench, const Work& work);
/// Returns the row for both directions at once.
Row timePcie(Bench& bench, const Work& work);
/// One call at a time, with `viaGpu`.
Row timeHostToHost(Bench& bench, const Work& work, bool pinned);
/// Page-locked frames take turns on several streams, each going up, through the cipher and down.
Row timeOverlapped(Bench& bench, const Work& work);
double extraDeviceMemory(Bench& bench, const Work& work);

/// The time that the host spends in one encryptAsync.
Row timeCall(Bench& bench, const Work& work);
// A batch's row gives the time for each of its frames. Faces are encrypted in place.
RowPair timeBatches(Bench& bench, const Work& work, int batch);
Row timeFacesOnCpu(Bench& bench, const Work& work, const Faces& faces, const std::string& name);
Row timeFacesOnGpu(Bench& bench, const Work& work, const Faces& faces);
Row timeFaceBatches(Bench& bench, const Work& work, const Faces& faces, int batch);
Row timeNv12FaceBatches(Bench& bench, cv::Size picture, const Faces& faces, int batch);

}  // namespace chaoscrypt::bench
