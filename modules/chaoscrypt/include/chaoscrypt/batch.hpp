// The detached form of many images in one call. Each has its own nonce and envelope, as from a call of its
// own.
#pragma once

#include <optional>
#include <vector>

#include "chaoscrypt/cipher.hpp"
#include "chaoscrypt/frame.hpp"

/// Each result has its source's size and format, and is that source or shares no memory with any image of the
/// batch. `threads` is CpuOptions::threads for the whole call, and replaces that of each image.
namespace chaoscrypt {

struct SealTask {
  ConstFrameView source;
  FrameView cipher;
  EncryptOptions options;  ///< A YUV frame's region comes from withChroma.
};

struct OpenTask {
  ConstFrameView cipher;
  const Envelope* envelope;
  FrameView restored;
  DecryptOptions options;
};

/// An image fails alone. In place, it then stays whole. Otherwise its result has zeros in the covered pixels,
/// or in all if not even its header opened.
struct Opened {
  std::optional<Error> error;
  DecryptReport report;
};

/// If it throws, every source is as it was.
std::vector<Envelope> encryptBatch(const Sealer& sealer, const std::vector<SealTask>& tasks, int threads = 0);
/// Throws only for a call that is wrong as a whole, before it changes anything.
std::vector<Opened> decryptBatch(const Opener& opener, const std::vector<OpenTask>& tasks, int threads = 0);

/// Checks the batch and does all but its pixels, for a back end to go on with.
std::vector<Sealing> beginBatch(const Sealer& sealer, const std::vector<SealTask>& tasks, int threads);

struct Openings {
  std::vector<Plan> plans;  ///< Empty where the result already has an error.
  std::vector<Opened> results;
};
Openings openBatch(const Opener& opener, const std::vector<OpenTask>& tasks, int threads);

/// Calls `visit(i)` for each image, on as many threads as work of a header's size is worth.
void forEachHeader(std::size_t count, int threads, const std::function<void(std::size_t)>& visit);

/// Runs `work` for one image of `count`, and names that image in its error.
template <class Work>
void forImage(std::size_t index, std::size_t count, Work&& work) {
  try {
    work();
  } catch (const Error& error) {
    if (count == 1) throw;
    throw Error(error.code(), "image " + std::to_string(index) + " of the batch: " + error.what(),
                error.remedy());
  }
}

}  // namespace chaoscrypt
