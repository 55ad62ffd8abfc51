// IPTC's records, and the Photoshop resources that hold them.
#pragma once

#include <vector>

#include "chaoscrypt/envelope.hpp"

namespace chaoscrypt::imageio {

struct IptcRecord {
  int record;
  int number;
  ByteSpan whole;
};

/// Those at the start of `bytes`, without gaps. The last may be cut short.
std::vector<IptcRecord> splitIptcRecords(ByteSpan bytes);

struct Resource {
  static constexpr int kIptcRecords = 1028;

  int number;
  ByteSpan head;  ///< All before the data's size.
  ByteSpan data;
  const std::uint8_t* end;  ///< With padding.
};

/// The same for resources.
std::vector<Resource> splitResources(ByteSpan bytes);
void appendResource(Bytes& resources, ByteSpan head, ByteSpan data);

/// The records of the attachment, in whichever way it holds them.
ByteSpan iptcRecordsOf(const Attachments& metadata);
/// The records as a resource.
Bytes iptcResource(ByteSpan records);

}  // namespace chaoscrypt::imageio
