package dev.ninegrid.launcher.cli;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.protocol.Protocol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The server of the commands that join one to play. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ServerArgument {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(
            arity = "0..1",
            paramLabel = "HOST[:PORT]",
            description = ConnectionFlags.ADDRESS_HELP
                    + " In a packaged game, the default is its own server, or else this computer.")
    private @Nullable ServerAddress address;

    public ServerAddress address() {
        if (address != null) {
            return address;
        }
        Product product = Product.current();
        if (product.isNinegrid()) {
            throw new ParameterException(command.commandLine(), "Missing required parameter: 'HOST[:PORT]'");
        }
        return Objects.requireNonNullElse(
                product.options().server(), new ServerAddress("localhost", Protocol.DEFAULT_PORT));
    }
}
