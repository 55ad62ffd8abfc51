// The commands, and the options that several of them have.
#pragma once

#include "job/video/destination.hpp"
#include "shell/command.hpp"

namespace chaoscrypt::apps::video {

Command encryptCommand();
Command recordCommand();
Command detectCommand();
Command decryptCommand();
Command verifyCommand();
Command rekeyCommand();
Command reviseCommand();
Command inspectCommand();

inline constexpr Option kMaxPixelsOption{
    "max-pixels", "N", "Read frames of up to N pixels. The default is 8K, or more for a large file."};
inline constexpr Option kSidecarOption{"sidecar", nullptr,
                                       "Put the sealed part into OUT.veil, which decrypts alone."};

inline constexpr Option kSignOption{
    "sign", "FILE", "Sign what is written with this key from `ssh-keygen -t ed25519`.", 0, kReadsFile};
inline constexpr Option kSignerOption{
    "signer", "FILE", "Check the signatures with this public key. That needs no key that decrypts.", 0,
    kReadsFile};

/// Null without --sign.
std::shared_ptr<const signing::PrivateKey> signingKeyFrom(const Arguments& arguments);

/// --output and --force.
Options outputOptions();
/// --segment and --fragmented.
Options streamingOptions();

/// Its run prints what the job tells of `source`, and ends properly on a signal.
job::video::Outputs outputsFrom(const Arguments& arguments, const std::string& source);

/// The only operand.
std::string oneVideo(const Arguments& arguments);
std::uint64_t maxPixelsFrom(const Arguments& arguments);
/// In microseconds.
std::optional<std::int64_t> timeOption(const Arguments& arguments, const std::string& name);
/// A time of day.
std::optional<std::int64_t> clockOption(const Arguments& arguments, const std::string& name);

}  // namespace chaoscrypt::apps::video
