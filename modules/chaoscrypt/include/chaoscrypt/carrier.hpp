#pragma once

#include <cstdint>
#include <optional>

#include "chaoscrypt/cpu.hpp"
#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/plan.hpp"
#include "chaoscrypt/reading.hpp"

/// The keyless steps between the detached and the exact form, for back ends outside the engine.
namespace chaoscrypt {

/// The fixed record at the start of a footer. It says where everything else lies.
struct Trailer {
  ImageInfo image;  ///< Of the original.
  int footerRows = 0;
  int layer = 1;
  bool opaque = true;  ///< No pixel of the cipher image is transparent, so a tool may drop its alpha.
  std::uint32_t headerBytes = 0;
  std::uint32_t bands = 0;
  std::uint64_t spillBytes = 0;  ///< Cipher bytes that the covered pixels cannot hold.
  std::uint64_t attachmentBytes = 0;

  ImageInfo cipherInfo() const { return {image.width, image.height + footerRows, image.format}; }
  /// The rows above the footer are the detached form, byte for byte, whatever they hold.
  bool holdsDetachedForm() const { return !image.format.hasAlpha() && !image.format.isFloat(); }
};

/// Sizes the footer. `footerRows` is EncryptOptions::footerRows; `innerLayers` counts the source's own
/// footers.
Trailer planFooter(const Plan& plan, const Envelope& envelope, int footerRows, int innerLayers);

/// Turns `cipher`, whose upper rows hold the detached form, into the exact form.
void embed(const Plan& plan, const Envelope& envelope, Trailer trailer, ImageView cipher,
           const CpuOptions& cpu);

/// Draws the footer's rows alone, where the trailer holdsDetachedForm().
void drawFooter(const Envelope& envelope, const Trailer& trailer, ImageView footer);

/// How many of an image's last rows peekTrailer reads.
int trailerRows(const ImageInfo& image);
/// The trailer of an image of which only the last rows are at hand, if no tool has changed its arrangement.
std::optional<Trailer> peekTrailer(ConstImageView lastRows, int imageHeight);
/// Reads the envelope from the footer's rows, mending each copy of it from the other.
Envelope readEnvelope(ConstImageView footer, const Trailer& trailer);

/// Throws Damaged unless the trailer says what the verified header implies.
void requireAgreement(const Trailer& trailer, const Plan& plan);

/// An exact image as its writer left it.
class Carrier {
 public:
  /// Finds the footer and undoes lossless changes. Throws NotEncrypted without one.
  /// `image` must outlive the carrier.
  static Carrier find(ConstImageView image, const CpuOptions& cpu);

  const Trailer& trailer() const { return trailer_; }
  const Envelope& envelope() const { return envelope_; }
  ConstImageView picture() const { return view_.rows(0, trailer_.image.height); }
  /// Throws Damaged if undoing the changes lost something.
  void requireExact() const;
  bool exact() const { return loss_ == nullptr; }

  /// Where these parts of the image, as find() was given it, lie in the picture.
  Region inPicture(std::vector<Rect> parts) const;

  /// Checks the trailer against the verified header, and reads the spill.
  Bytes spill(const Plan& plan) const;
  /// The detached form. Throws Damaged if a covered pixel holds a value that no writer makes.
  Image detach(const Plan& plan, const CpuOptions& cpu) const;

 private:
  ConstImageView footer() const { return view_.rows(trailer_.image.height, trailer_.footerRows); }

  Image rearranged_;
  ConstImageView view_;
  Trailer trailer_;
  Envelope envelope_;
  const char* loss_ = nullptr;
  Reading reading_;
};

}  // namespace chaoscrypt
