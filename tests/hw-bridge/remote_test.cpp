#include <netinet/in.h>
#include <unistd.h>

#include "common/descriptor.hpp"
#include "tests/hw-bridge/bridge_fixture.hpp"

namespace soctwin::test {
namespace {

/// The campaign, its files and the bridge all have names that a shell would act on.
class RemoteCapture : public BridgeTest {
protected:
    RemoteCapture() {
        fake_board("xu3-4.14");
        std::filesystem::create_directory(scratch.path("home"));
        std::filesystem::create_symlink(program("soctwin-bridge"), scratch.path("home/" + odd));
        scratch.write(odd + "/own load.yaml", "extends: arithmetic\nmeasure: {experiment: own}\n");
        scratch.write(
            odd + "/campaign.yaml",
            "platform: odroid-xu3\nexperiments:\n"
            "  - {name: own, load: own load.yaml, devices: big0, frequency: {big: 900 MHz}, duration: 20 ms}\n");
    }

    Outcome capture_by(const Words& link) const {
        return soctwin(Words{"capture", odd + "/campaign.yaml", "-o", "out " + odd, "--bridge", "./" + odd,
                             "--pass=--sysroot=" + scratch.path("board"), "--json"} +
                       link);
    }

    void expect_the_capture(const Outcome& outcome) const {
        EXPECT_EQ(parsed(outcome)["captures"][0]["status"], "complete");
        const Trace trace = capture("out " + odd + "/own");
        EXPECT_EQ(trace.header.attributes.at("experiment"), "own");
        EXPECT_EQ(trace.find(ChannelKind::power, "big")->value.at(0), 2.5);
        for (const char* mark : {"mark", "home/mark"}) EXPECT_FALSE(std::filesystem::exists(scratch.path(mark)));
    }

    const std::string odd = "it's $(touch mark); a \"name\"";
};

sockaddr_in loopback(std::uint16_t port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}}; }

std::uint16_t free_port() {
    const Descriptor probe{socket(AF_INET, SOCK_STREAM, 0)};
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

TEST_F(RemoteCapture, GoesThroughARealSshdAndResumes) {
    const std::string key = scratch.path("key");
    ASSERT_EQ(run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}).status, 0);
    const std::string port = std::to_string(free_port());
    // The login starts in the scratch folder, and prints a greeting as boards' shells do.
    scratch.write("sshd_config", "ListenAddress 127.0.0.1:" + port + "\nHostKey " + key + "\nAuthorizedKeysFile " +
                                     key + ".pub\nStrictModes no\nPasswordAuthentication no\nUsePAM yes\nPidFile " +
                                     scratch.path("sshd.pid") + "\nForceCommand cd " + scratch.path("home") +
                                     " && echo Welcome && eval \"$SSH_ORIGINAL_COMMAND\"\n");
    scratch.write("ssh_config", "Host board\nHostName 127.0.0.1\nPort " + port + "\nIdentityFile " + key +
                                    "\nBatchMode yes\nStrictHostKeyChecking no\nUserKnownHostsFile " +
                                    scratch.path("known") + "\n");
    if (geteuid() == 0) std::filesystem::create_directories("/run/sshd");
    ChildProcess server{{{"/usr/sbin/sshd", "-D", "-e", "-f", scratch.path("sshd_config")}}};
    ASSERT_TRUE(eventually([&] { return server.status() || std::filesystem::exists(scratch.path("sshd.pid")); }));

    const Words link{"--ssh", "board", "--ssh-config", "ssh_config"};
    expect_the_capture(capture_by(link));
    EXPECT_THAT(capture_by(link).err, HasSubstr("kept"));

    server.stop();
    const Outcome unreachable = capture_by(link);
    EXPECT_EQ(unreachable.status, 1);
    EXPECT_THAT(unreachable.err, HasSubstr("no captures came back"));
    EXPECT_TRUE(is_capture(scratch.path("out " + odd + "/own")));
}

TEST_F(RemoteCapture, GoesThroughAStandInForAdb) {
    const std::string adb =
        scratch.write("bin/adb",
                      "#!/bin/bash\n[[ $1 == -s && $2 == phone ]] || exit 1\nverb=$3\nshift 3\n"
                      "set -- \"${@//\\/data\\/local\\/tmp/" +
                          scratch.path("home") +
                          "}\"\n"
                          "if [[ $verb == shell ]]; then sh -c \"$1\" </dev/null; exit 0; fi\ncp \"$@\"\n");
    std::filesystem::permissions(adb, std::filesystem::perms::owner_all);
    setenv("PATH", (scratch.path("bin") + ":" + std::getenv("PATH")).c_str(), 1);
    expect_the_capture(capture_by({"--adb", "phone"}));
}

TEST_F(RemoteCapture, ABoardsNameCannotBeAnOptionOrACommand) {
    for (const char* flag : {"--ssh=-V", "--ssh=a;b", "--adb=$(b)"}) {
        const Outcome outcome = capture_by({flag});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("cannot name a board"));
    }
}

}  // namespace
}  // namespace soctwin::test
