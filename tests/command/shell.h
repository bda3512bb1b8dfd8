// Runs the command as a user does.
#pragma once

#include "support/model_text.h"
#include "support/scratch_folder.h"

#include <sys/wait.h>

#include <cstdlib>
#include <string>

namespace sunder::test {

struct Outcome {
    int status = 0;  ///< 128 and more for a signal.
    std::string out;
    std::string err;
};

/// A folder with box.obj in it.
class Shell : public testing::Test {
protected:
    Shell() { folder.write("box.obj", box_obj); }

    /// `before` is shell code that ends in a semicolon, such as a `ulimit`.
    Outcome sunder(const std::string& arguments, const std::string& before = "") const {
        const std::string line = "cd '" + folder.path() + "' && (" + before + " exec '" SUNDER_COMMAND "' " +
                                 arguments + ") >'" + streams_.path("out") + "' 2>'" + streams_.path("err") +
                                 "'; exit $?";
        const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the shell is the point.
        return {WEXITSTATUS(status), streams_.read("out"), streams_.read("err")};
    }

    /// What a run that must succeed prints.
    std::string output_of(const std::string& arguments) const {
        const Outcome outcome = sunder(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
        return outcome.out;
    }

    ScratchFolder folder;

private:
    ScratchFolder streams_;
};

}  // namespace sunder::test
