// Tells what a container would lose of a recording, by writing a little of it there and reading that back.
#pragma once

#include "videoio/muxer.hpp"

namespace chaoscrypt::videoio {

/// A recording's tracks, and the first packets of each.
class Specimen {
 public:
  /// A later description counts where the earlier one came before the track's first packet.
  void describe(const std::vector<Fields>& tracks, const Fields& description);
  void add(const Packet& packet);

  /// No container gives this track a place then, or is said to lose it.
  void leaveOut(std::size_t track);

  /// What the descriptions lack, it learns by decoding.
  std::vector<Fields> tracks() const;
  const Fields& description() const { return description_; }

  struct Loss {
    std::string what;
    bool isData = false;  ///< A track of neither pictures, sound nor subtitles, which few containers take.
  };
  /// With `exactly`, a packet that changes its bytes counts as lost.
  std::vector<Loss> lossesIn(const std::string& container, bool exactly = false) const;

  /// The usual extension of a container that loses none of it, or nothing.
  std::string extensionThatHolds(bool withData) const;

 private:
  std::vector<Fields> tracks_;
  Fields description_;
  std::vector<Packet> packets_;
  std::map<std::size_t, int> counts_;
};

}  // namespace chaoscrypt::videoio
