// What a search looks for, and the finders that do it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "detect/finder.hpp"
#include "detect/models.hpp"

namespace chaoscrypt::detect {

/// Everything that is asked for adds up.
struct Sought {
  bool faces = false;                  ///< Labelled "face".
  bool plates = false;                 ///< Number plates, labelled "plate".
  bool people = false;                 ///< Whole people, labelled "person".
  bool anyText = false;                ///< All lettering, unread, labelled "lettering".
  std::vector<std::string> patterns;   ///< Regular expressions in Perl's syntax, labelled "text".
  std::vector<std::string> textKinds;  ///< Names from kTextKinds, each with its own label.
  std::string language;                ///< Tesseract's for those two, such as "eng+deu". Empty for "eng".
  std::string detector;                ///< The path of a user's ONNX model, whose classes are the labels.
  std::vector<std::string> classes;    ///< Of that model, by name or number. Empty for all.
  std::string faceModel;               ///< The path of a YuNet file. Empty for kFaceModel.

  bool readsText() const { return !patterns.empty() || !textKinds.empty(); }
  bool needsRuntime() const { return plates || people || anyText || !detector.empty(); }
  bool empty() const { return !faces && !readsText() && !needsRuntime(); }
};

/// The entries of kModels that openFinders will want, each once.
std::vector<const Model*> modelsFor(const Sought& sought);

/// Loads all that they need. Throws MissingModel, MissingRuntime, BadArgument for a wrong pattern, kind or
/// class, and another Error for a missing language or an unknown layout. Of the FindSettings, only the finder
/// of faces heeds minSide, maxScale and the device.
std::vector<std::unique_ptr<Finder>> openFinders(const Sought& sought);

}  // namespace chaoscrypt::detect
