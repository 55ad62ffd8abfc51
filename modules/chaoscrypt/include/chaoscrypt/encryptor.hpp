#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/key.hpp"
#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/plan.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

struct EncryptOptions {
  std::optional<Region> region;  ///< None covers the whole image.
  /// An empty region hides nothing, so it is refused unless this is set, as for a video frame with no face.
  bool allowEmptyRegion = false;
  Scheme scheme = Scheme::Sealed;
  std::string context;  ///< Authenticated and not stored: decryption needs the same text.
  Attachments attachments;
  /// A fixed height for the footer, so that frames keep one size; too few rows are refused. 0 takes what it
  /// needs.
  int footerRows = 0;
  CpuOptions cpu;
};

/// An encryption whose pixels are still to be done: the envelope lacks only the image's tags.
struct Sealing {
  Plan plan;
  Envelope envelope;
};

/// Holds a random file key, wrapped in slots. Thread-safe. Its images share those slots, which links them.
class Encryptor {
 public:
  explicit Encryptor(const Key& key, int scryptLogN = limits::kDefaultScryptLogN);
  /// One passphrase, one raw key, or any number of X25519 keys.
  explicit Encryptor(const std::vector<Key>& keys, int scryptLogN = limits::kDefaultScryptLogN);

  /// The self-contained form: the same width and format, with a footer below.
  Image encrypt(ConstImageView source, const EncryptOptions& options = {}) const;
  /// The same, into memory from `allocate`.
  void encrypt(ConstImageView source, const ImageAllocator& allocate,
               const EncryptOptions& options = {}) const;

  /// The detached form. `cipher` has the source's size and format, and may be the source itself.
  Envelope encryptDetached(ConstImageView source, ImageView cipher, const EncryptOptions& options = {}) const;

  /// Draws a nonce and makes the header and keys, for a back end outside the engine.
  Sealing begin(const ImageInfo& image, const EncryptOptions& options, bool alphaOmitted = false) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace chaoscrypt
