// The commands. Each reports as it goes, and throws a Failure unless all is well.
#pragma once

#include "chaoscrypt/keyring.hpp"
#include "chaoscrypt/video_frames.hpp"
#include "coverage.hpp"
#include "recording.hpp"

namespace chaoscrypt::apps::video {

/// What every command that reads a source has.
struct Job {
  const Arguments& arguments;
  const Outputs& outputs;
  videoio::Demuxer& source;
  Coverage& coverage;
};

void encryptLossless(const Job& job, const FileKeys& keys);
/// Throws for a name or an encoder that will not do, before a passphrase is typed.
void checkLossless(const Arguments& arguments);
void encryptVeiled(const Job& job, const FileKeys& keys);
void checkVeiled(const Arguments& arguments);
void detectFaces(const Job& job);

/// Without --output they only verify.
void decryptLossless(const Recording& recording, const Arguments& arguments, const Outputs& outputs,
                     const Keyring& keys);
void decryptVeiled(Recording first, const Arguments& arguments, const Outputs& outputs, const Keyring& keys);

void rekeyLossless(const Recording& recording, const Arguments& arguments, const Outputs& outputs,
                   const Keyring& keys, const FileKeys& newKeys);
void rekeyVeiled(Recording recording, const Arguments& arguments, const Outputs& outputs, const Keyring& keys,
                 const FileKeys& newKeys);
void inspectVideo(Recording recording, const Arguments& arguments);

}  // namespace chaoscrypt::apps::video
