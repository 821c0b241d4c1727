package dev.ninegrid.launcher.admin;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The subcommands for accounts and their roles. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AccountTasks {
    static final String NAME_HELP = "The account's name, in any letter case.";

    private AccountTasks() {}

    @Command(name = "accounts", description = "Lists the accounts: name, time of creation, roles.")
    static final class ListAccounts extends ListingTask {

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                List<Account> accounts = database.accounts().all();
                show(
                        "accounts",
                        accounts,
                        ListAccounts::toJson,
                        ListAccounts::toFields,
                        "The " + database + " has no accounts.");
            }
        }

        private static String[] toFields(Account account) {
            return new String[] {account.name(), created(account), String.join(",", roles(account))};
        }

        private static JsonObject toJson(Account account) {
            var roles = new JsonArray();
            roles(account).forEach(roles::add);
            var json = new JsonObject();
            json.addProperty("name", account.name());
            json.addProperty("created", created(account));
            json.add("roles", roles);
            json.addProperty("has_password", account.passwordHash() != null);
            return json;
        }

        private static String created(Account account) {
            return account.created().truncatedTo(ChronoUnit.SECONDS).toString();
        }

        private static List<String> roles(Account account) {
            return account.roles().stream().sorted().map(AccountTasks::wordFor).toList();
        }
    }

    @Command(
            name = "create",
            description = {"Creates an account, and the database if there is none.", NewPasswordInput.HELP})
    static final class CreateAccount extends AdminTask {
        @Mixin
        private NewPasswordInput password;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            String name = checkedName(password.typedName());
            ConfusableNames.newNameProblem(name).ifPresent(problem -> {
                throw usageError(problem.english());
            });
            String hash = password.hash(terminal, name);
            try (Database database = admin.openOrCreate()) {
                if (database.accounts().create(name, hash, null).isEmpty()) {
                    refuseLookAlike(database, name, "Choose another name.");
                    throw new IOException(
                            "The name '" + name
                                    + "' is taken. Choose another, or give that account a new password with 'ninegrid admin password'.");
                }
                terminal.printRow("Created " + name + " in the " + database + ".");
                new AdminOrderClient(database).removeGuest(name);
            }
        }
    }

    @Command(
            name = "password",
            description = {"Gives an account a new password, and logs it out.", NewPasswordInput.HELP})
    static final class SetPassword extends AdminTask {
        @Mixin
        private NewPasswordInput password;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                Account account = find(database, password.typedName());
                if (!database.accounts().changePassword(account, password.hash(terminal, account.name()), null)) {
                    throw new IOException(
                            "Someone else changed or deleted " + account.name() + " meanwhile. Try again.");
                }
                terminal.printRow("Changed the password of " + account.name() + ".");
                new AdminOrderClient(database)
                        .remove(
                                AdminOrder.OrderKind.KICK,
                                ModerationTarget.name(account.name()),
                                "Your password was changed.",
                                terminal);
            }
        }
    }

    @Command(
            name = "delete",
            description = "Deletes an account with its saved player and messages, and removes it from the game.")
    static final class DeleteAccount extends AdminTask {
        @Parameters(paramLabel = "NAME", description = NAME_HELP)
        private String name;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                Account account = find(database, name);
                database.accounts().delete(account);
                terminal.printRow("Deleted " + account.name() + ".");
                new AdminOrderClient(database)
                        .remove(
                                AdminOrder.OrderKind.KICK,
                                ModerationTarget.name(account.name()),
                                "Your account was deleted.",
                                terminal);
            }
        }
    }

    abstract static class RoleChange extends AdminTask {
        @Parameters(index = "0", paramLabel = "NAME", description = NAME_HELP)
        private String name;

        @Parameters(index = "1", paramLabel = "ROLE", description = "moderator, admin or debug.")
        Role role;

        /** Returns the outcome, as the words between the account's name and its role. */
        abstract String change(Database database, Account account) throws IOException;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                Account account = find(database, name);
                terminal.printRow(
                        account.name() + " " + change(database, account) + " the role " + wordFor(role) + ".");
            }
        }
    }

    @Command(name = "grant", description = "Gives an account a role.")
    static final class GrantRole extends RoleChange {
        @Override
        String change(Database database, Account account) throws IOException {
            return database.accounts().grant(account, role) ? "now has" : "already has";
        }
    }

    @Command(name = "revoke", description = "Takes a role from an account.")
    static final class RevokeRole extends RoleChange {
        @Override
        String change(Database database, Account account) throws IOException {
            return database.accounts().revoke(account, role) ? "no longer has" : "did not have";
        }
    }

    /** Fails if the name is confusable with an account's name without being exactly that name. */
    private static void refuseLookAlike(Database database, String name, String remedy) throws IOException {
        List<Account> alike = database.accounts().find(name).isPresent()
                ? List.of()
                : database.accounts().lookingLike(name);
        if (!alike.isEmpty()) {
            throw new IOException("'%s' only looks like the account '%s', which has other characters. %s"
                    .formatted(UntrustedText.excerpt(name), alike.get(0).name(), remedy));
        }
    }

    /**
     * Finds the account with exactly this name. A look-alike never matches, since a role or a deletion must not reach
     * the wrong account.
     */
    static Account find(Database database, String name) throws IOException {
        refuseLookAlike(database, name, "If you mean that one, copy its name from here.");
        return database.accounts()
                .find(name)
                .orElseThrow(() -> new IOException("The %s has no account '%s'. 'ninegrid admin accounts' lists them."
                        .formatted(database, UntrustedText.excerpt(name))));
    }

    private static String wordFor(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }
}
