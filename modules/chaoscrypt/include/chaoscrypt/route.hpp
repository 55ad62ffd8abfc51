// The one place that chooses between the CPU and a GPU. Every binding sends its calls through here.
#pragma once

#include <memory>

#include "chaoscrypt/batch.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/paint.hpp"

struct CUstream_st;

namespace chaoscrypt {

class Gpu;

/// Where pixels lie, and what works on them. A call's result lies where its source does.
struct Place {
  const Gpu* gpu = nullptr;  ///< None is the CPU. Pixels on the host can be sent through one.
  bool onDevice = false;
  CUstream_st* stream = nullptr;  ///< On which the GPU works, and a blocking call waits.
};

struct Placed {
  ConstImageView view;
  Place place{};

  /// The pixels in host memory. For an image on the device that takes a copy, which `keeper` then owns, and a
  /// wait.
  ConstImageView onHost(Image& keeper) const;
};

/// Work that may still be running, and what it gives. Thread-safe.
template <class Result>
class Later {
 public:
  virtual ~Later() = default;
  /// Whether wait() would return at once.
  virtual bool done() const = 0;
  /// It may be called again, and then returns or throws the same.
  virtual Result& wait() = 0;
};

/// The GPU's side of the cipher. It knows only the detached form. Thread-safe.
class Gpu {
 public:
  virtual ~Gpu() = default;

  /// Throws NoGpu unless calls work.
  virtual void require() const = 0;
  /// Between any two kinds of memory. It waits, as do the next four.
  virtual void copy(ConstImageView from, ImageView to, Place place) const = 0;
  /// Fetches those parts of an image on the device, and passes the sketch to `look`.
  virtual bool lookAt(const Placed& image, const CornerSketch& corners,
                      bool (*look)(ConstImageView)) const = 0;
  virtual void seal(Sealing& sealing, const Placed& source, ImageView cipher) const = 0;
  /// `restored` lies in `place`. If its order of colours is not the plan's, red and blue are swapped.
  virtual void open(const Plan& plan, const Envelope& envelope, const Placed& cipher, ImageView restored,
                    Place place) const = 0;
  virtual void paint(ImageView image, const Region& region, const PaintOptions& options,
                     Place place) const = 0;

  /// For images or YUV frames in device or page-locked memory. `threads` make and check the headers.
  virtual std::shared_ptr<Later<std::vector<Envelope>>> encryptBatch(const Sealer& sealer,
                                                                     const std::vector<SealTask>& tasks,
                                                                     CUstream_st* stream,
                                                                     int threads) const = 0;
  virtual std::shared_ptr<Later<std::vector<Opened>>> decryptBatch(const Opener& opener,
                                                                   const std::vector<OpenTask>& tasks,
                                                                   CUstream_st* stream,
                                                                   int threads) const = 0;
};

/// The engine's calls of the same names. On a GPU they give the same forms: footers, alpha, layers, salvage
/// and the robust form are left to the host.
namespace route {

void encrypt(const Encryptor& encryptor, const Placed& source, const ImageAllocator& allocate,
             const EncryptOptions& options);
DecryptReport decrypt(const Decryptor& decryptor, const Placed& cipher, const ImageAllocator& allocate,
                      const DecryptOptions& options);
Envelope encryptDetached(const Sealer& sealer, const Placed& source, const ImageAllocator& allocate,
                         const EncryptOptions& options);
DecryptReport decryptDetached(const Opener& opener, const Placed& cipher, const Envelope& envelope,
                              const ImageAllocator& allocate, const DecryptOptions& options);

/// The CPU has the results at once.
std::shared_ptr<Later<std::vector<Envelope>>> encryptBatch(const Sealer& sealer,
                                                           const std::vector<SealTask>& tasks, Place place,
                                                           int threads);
std::shared_ptr<Later<std::vector<Opened>>> decryptBatch(const Opener& opener,
                                                         const std::vector<OpenTask>& tasks, Place place,
                                                         int threads);

/// `painted` is the source, or shares no memory with it.
void paint(const Placed& source, ImageView painted, const Region& region, const PaintOptions& options);

/// Puts a result of the host's into `place`.
void deliver(ConstImageView result, const ImageAllocator& allocate, Place place);

}  // namespace route

}  // namespace chaoscrypt
