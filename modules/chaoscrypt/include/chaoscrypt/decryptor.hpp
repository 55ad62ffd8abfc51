#pragma once

#include <memory>
#include <string>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/key.hpp"
#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/plan.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// What happens to a band that does not verify.
enum class Recovery {
  Refuse,          ///< The call throws Damaged and releases nothing.
  Salvage,         ///< Its pixels are blank.
  ShowUnverified,  ///< Its pixels are decrypted anyway. Whoever changed the image can have chosen them.
};

struct DecryptOptions {
  std::string context;
  bool allowChaos = false;
  Recovery recovery = Recovery::Refuse;
  CpuOptions cpu;
  /// For salvaging a self-contained image: parts of it that its file's checksums have failed. The uncovered
  /// pixels there, which no tag protects, are then treated like a band that does not verify.
  std::vector<Rect> doubtful{};
};

struct DecryptReport {
  Attachments attachments;
  Region region;  ///< What was covered.
  /// Salvage met damage. The two fields after it say what was lost, which can be nothing.
  bool damaged = false;
  Region damage;  ///< The pixels that did not verify.
  bool attachmentsLost = false;
  /// The result is itself a cipher image, with this many layers.
  int layersLeft = 0;
  /// It had the robust form (robust.hpp), so the covered pixels are the sender's lossy copy of the original.
  bool robust = false;
};

struct Decrypted {
  Image image;
  DecryptReport report;
};

/// Thread-safe. It remembers the slots that it has tried, so images of one Encryptor cost one key derivation.
class Decryptor {
 public:
  explicit Decryptor(const Key& key, int maxScryptLogN = limits::kDefaultMaxScryptLogN);

  /// Peels one layer off a self-contained image, after undoing any lossless change that other tools made.
  /// The result has the original's size, sample type and channels, with red and blue in the order of
  /// `cipher`. A robust image is recognised, and may also have been saved as JPEG.
  Decrypted decrypt(ConstImageView cipher, const DecryptOptions& options = {}) const;
  /// The same, into memory from `allocate`, which is called only once the header has verified.
  DecryptReport decrypt(ConstImageView cipher, const ImageAllocator& allocate,
                        const DecryptOptions& options = {}) const;

  /// Opens the detached form, as it lay in memory. A refusal leaves zeros in the covered pixels of
  /// `restored`, or, in place, the cipher image whole.
  DecryptReport decryptDetached(ConstImageView cipher, const Envelope& envelope, ImageView restored,
                                const DecryptOptions& options = {}) const;

  /// Verifies the header, checks it against `image` and derives the keys, for a back end outside the engine.
  Plan open(const Envelope& envelope, const ImageInfo& image, const DecryptOptions& options = {}) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The part of a report that needs no pixels: the region and the verified attachments.
DecryptReport startReport(const Plan& plan, const Envelope& envelope, const DecryptOptions& options);
/// The refusal of an image in which `failed` of its `bands` did not verify.
Error damagedBands(std::size_t failed, std::size_t bands);

}  // namespace chaoscrypt
