// Has the job open a layer or a file, and makes a picture for GIMP of what that held.
#pragma once

#include "core/export.hpp"
#include "job/picture/open.hpp"

namespace chaoscrypt::plugin {

/// What a cipher image says about itself without a key.
struct Lock {
  SlotType slot = SlotType::Passphrase;
  Form form = Form::Exact;
};

/// Throws for the scheme that is for study.
Lock lockOf(const Inspection& inspection);

struct Cipher {
  std::string file;   ///< What is opened, or else the file that the pixels came from, if any.
  Picture picture{};  ///< It has no pixels if the file is opened.
  Lock lock{};
  bool isTargetLayer = false;

  bool isFile() const { return picture.pixels.empty(); }
};

struct Opening {
  std::string context;
  /// A damaged image gives a result with a refusal in it. Otherwise it throws.
  bool salvage = false;
};

struct Opened {
  job::Examined examined;
  job::Restored restored{};
  /// Why the image was refused, if this is only what salvage could get from it.
  std::optional<std::string> refusal{};
  bool fromWholeFile = false;  ///< It held no pixels besides.
  Rect frame{};  ///< Where the encrypted pixels lay, in the coordinates of the picture that was taken.
  std::string savedAs{};
  std::string unreadable{};  ///< Why the whole file gave no picture.
  Notices notices{};         ///< Besides the job's.
};

Opened decrypt(const Cipher& cipher, const Keys& keys, const Opening& opening, Progress& progress);

/// Never replaces the cipher file, its sidecar or the key file.
void save(Opened& opened, const Cipher& cipher, const Keys& keys, const Destination& destination,
          job::Wanted wanted);

/// Takes the restored pixels, or decodes the whole file in memory, so that it reaches no disk unasked.
std::optional<Picture> takePicture(Opened& opened, const Cipher& cipher);

/// What was covered of that picture, on its canvas. None if that is all of it, or is not known.
std::optional<job::Remembered> coveredOf(const Opened& opened, const Picture& picture);

}  // namespace chaoscrypt::plugin
