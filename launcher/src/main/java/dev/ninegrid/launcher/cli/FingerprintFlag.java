package dev.ninegrid.launcher.cli;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.protocol.net.Fingerprint;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --fingerprint} flag of the commands that join a remote server. */
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class FingerprintFlag {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--fingerprint",
            paramLabel = "SHA256:...",
            description =
                    "Accepts only this certificate, as the server printed it. Default: the one of your first visit.")
    private @Nullable String fingerprint;

    /** The flag's value, or else the certificate that a packaged game ships for that server. */
    public @Nullable String valueFor(ServerAddress server) {
        return fingerprint == null ? Product.current().fingerprintOf(server) : value();
    }

    public @Nullable String value() {
        try {
            return fingerprint == null ? null : Fingerprint.require(fingerprint);
        } catch (IllegalArgumentException mistake) {
            throw new ParameterException(command.commandLine(), mistake.getMessage());
        }
    }
}
