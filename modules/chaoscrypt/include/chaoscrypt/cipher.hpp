// The cipher alone: pixels to the detached form and back. Every other form is made of that.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/key.hpp"
#include "chaoscrypt/limits.hpp"
#include "chaoscrypt/plan.hpp"

namespace chaoscrypt {

/// The ways in which a cipher image carries all but its key. api/forms.cpp has a row for each.
enum class Form { Exact, Robust, Veiled };

struct RobustOptions {
  static constexpr int kDefaultQuality = 50;

  /// From 0 to 100: how much room the covered pixels get. Every 25 doubles it, and the footer grows by what
  /// the region itself cannot hold. It has no effect on which JPEG qualities are survived.
  int quality = kDefaultQuality;
};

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
  Form form = Form::Exact;  ///< For Encryptor::encrypt.
  RobustOptions robust{};
};

/// An encryption whose pixels are still to be done: the envelope lacks only the image's tags.
struct Sealing {
  Plan plan;
  Envelope envelope;
};

class Opener;
struct DecryptOptions;

/// Holds a random file key, wrapped in slots. Thread-safe. Its images share those slots, which links them.
class Sealer {
 public:
  explicit Sealer(const Key& key, int scryptLogN = limits::kDefaultScryptLogN);
  /// One passphrase, or any number of other keys.
  explicit Sealer(const std::vector<Key>& keys, int scryptLogN = limits::kDefaultScryptLogN);

  /// For all who can open `envelope`, whose slots and file key it takes over. `opener` must open it with
  /// these options.
  Sealer(const Opener& opener, const Envelope& envelope, const DecryptOptions& options);

  /// `cipher` has the source's size and format, and may be the source itself.
  Envelope encryptDetached(ConstImageView source, ImageView cipher, const EncryptOptions& options = {}) const;
  /// Draws a nonce and makes the header and keys, for a form or a back end to go on with.
  Sealing begin(const ImageInfo& image, const EncryptOptions& options, bool alphaOmitted = false) const;

 private:
  friend class Opener;
  const Secret<32>& fileKey() const;

  struct State;
  std::shared_ptr<const State> state_;
};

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
  /// For salvaging an exact image: parts of it that its file's checksums have failed. The uncovered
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
  Form form = Form::Exact;
};

/// Thread-safe. It remembers the slots that it has tried, so images of one Sealer cost one key derivation.
class Opener {
 public:
  explicit Opener(const Key& key, int maxScryptLogN = limits::kDefaultMaxScryptLogN);

  /// Opens what this sealer has made, and nothing else. So even a writer for recipients can check its work.
  explicit Opener(const Sealer& sealer);

  /// Opens the pixels as they lay in memory. A refusal leaves zeros in the covered pixels of `restored`, or,
  /// in place, the cipher image whole.
  DecryptReport decryptDetached(ConstImageView cipher, const Envelope& envelope, ImageView restored,
                                const DecryptOptions& options = {}) const;
  /// Verifies the header, checks it against `image` and derives the keys, for a form or a back end to go on
  /// with.
  Plan open(const Envelope& envelope, const ImageInfo& image, const DecryptOptions& options = {}) const;

 private:
  friend class Sealer;
  Secret<32> fileKeyOf(const Envelope& envelope) const;

  struct State;
  std::shared_ptr<State> state_;
};

/// The part of a report that needs no pixels: the region and the verified attachments.
DecryptReport startReport(const Plan& plan, const Envelope& envelope, const DecryptOptions& options);
/// The refusal of an image in which `failed` of its `bands` did not verify.
Error damagedBands(std::size_t failed, std::size_t bands);

/// What anyone can read without a key. None of it is verified.
struct Inspection {
  Form form = Form::Exact;  ///< Also for an envelope, from which that form is made.
  int version = 0;          ///< Of that form, which has its own.
  Scheme scheme = Scheme::Sealed;
  ImageInfo image;  ///< Of the original.
  std::vector<SlotInfo> slots;
  Region region;
  bool alphaOmitted = false;
  std::uint64_t attachmentBytes = 0;  ///< With padding.
  int layers = 0;                     ///< Stacked footers, this one included; 0 for a detached envelope.
  int footerRows = 0;
};

Inspection inspect(const Envelope& envelope);

}  // namespace chaoscrypt
