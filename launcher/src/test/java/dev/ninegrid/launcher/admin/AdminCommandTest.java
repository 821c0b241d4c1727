package dev.ninegrid.launcher.admin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Account;
import dev.ninegrid.server.store.account.AccountSession;
import dev.ninegrid.server.store.account.PasswordHasher;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.store.sql.StoreException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AdminCommandTest {
    private final ScheduledExecutorService server = Executors.newSingleThreadScheduledExecutor();
    private final List<AdminOrder> ordersTaken = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    private Path data;
    private Database database;

    @BeforeEach
    void open() throws Exception {
        data = folder.resolve("data");
        database = Database.inFolder(data);
        database.accounts().create("Ada", "old", AccountSession.usedAt("session", Instant.now()));
    }

    @AfterEach
    void close() throws Exception {
        server.shutdown();
        assertTrue(server.awaitTermination(1, TimeUnit.MINUTES));
        database.close();
    }

    @Test
    void accountIsCreatedGivenRolesAndListed() throws Exception {
        CommandRun created = CommandRun.withVariables(
                Map.of("NINEGRID_PASSWORD", "long enough"), "", "admin", "--data", data, "create", "Bo");
        assertEquals(0, created.exitCode(), created.err());
        admin("grant", "BO", "admin");
        admin("grant", "bo", "Moderator");
        admin("revoke", "Bo", "admin");

        JsonObject bo = admin("accounts", "--json")
                .json()
                .getAsJsonArray("accounts")
                .get(1)
                .getAsJsonObject();

        assertEquals(Set.of("name", "created", "roles", "has_password"), bo.keySet());
        assertEquals("[\"moderator\"]", bo.get("roles").toString());
        assertTrue(admin("accounts").out().lines().toList().get(1).matches("Bo\t\\S+Z\tmoderator"));
        assertTrue(new PasswordHasher()
                .matches(
                        "long enough",
                        database.accounts().find("Bo").orElseThrow().passwordHash()));
    }

    @Test
    void newPasswordIsTypedTwiceEndsTheSessionAndKicks() throws Exception {
        serve("Ada");
        assertFails(
                2,
                "differ",
                CommandRun.withSecrets(
                        List.of("long enough", "long enuogh"), "", "admin", "password", "ada", "--data", data));
        assertFails(
                2,
                "too short",
                CommandRun.withSecrets(List.of("short"), "", "admin", "password", "ada", "--data", data));

        CommandRun run = CommandRun.withSecrets(
                List.of("long enough", "long enough"), "", "admin", "password", "ada", "--data", data);

        assertEquals(
                List.of("Changed the password of Ada.", "Removed Ada from the game."),
                run.out().lines().toList());
        Account ada = database.accounts().find("Ada").orElseThrow();
        assertFalse(database.sessions().isValid(ada.id(), "session", Instant.now()));
        assertTrue(new PasswordHasher().matches("long enough", ada.passwordHash()));
    }

    @Test
    void nameThatOnlyLooksLikeAnAccountIsBannedAsThatAccountButGetsNoRole() {
        serve("");
        String twin = "\u0410da";
        assertFails(
                1,
                "only looks like the account 'Ada'",
                CommandRun.withVariables(
                        Map.of("NINEGRID_PASSWORD", "long enough"), "", "admin", "--data", data, "create", twin));
        assertFails(
                1, "only looks like the account 'Ada'", CommandRun.of("admin", "--data", data, "grant", twin, "admin"));

        assertTrue(admin("ban", twin).out().startsWith("Banned Ada "));
        assertTrue(admin("unban", twin).out().startsWith("Lifted the ban on Ada."));
    }

    @Test
    void banNamesTheAddressThatItCoversWhichCanBeLetInAgain() throws Exception {
        serve("");
        InetAddress home = InetAddress.getByName("203.0.113.7");
        database.recentPlayers().record("Bo", home, Instant.now());

        assertTrue(admin("ban", "Bo").err().contains("unban --address 203.0.113.7"));
        assertTrue(admin("bans", "--json").out().contains("\"linked_address\":\"203.0.113.7\""));
        assertTrue(database.bans().coversGuestOrNewAccount("Cy", home, Instant.now()));
        admin("unban", "--address", "203.0.113.7");

        assertFalse(database.bans().coversGuestOrNewAccount("Cy", home, Instant.now()));
        assertTrue(admin("bans").out().contains("Bo"));
    }

    @Test
    void deleteAndKickReachTheServer() throws Exception {
        serve("");

        admin("delete", "ada");
        assertFails(
                1,
                "Nobody named 'Bo' is on",
                CommandRun.of("admin", "kick", "Bo", "--reason", "a\u001B[2J\nb", "--data", data));

        assertEquals(List.of(), database.accounts().all());
        assertEquals(
                List.of(ModerationTarget.name("Ada"), ModerationTarget.name("Bo")),
                ordersTaken.stream().map(AdminOrder::target).toList());
        assertEquals("a[2J b", ordersTaken.get(1).reason());
    }

    @Test
    void whoShowsThoseWhoAreAway() {
        serve("Ada\nBo\taway");

        assertEquals(List.of("Ada", "Bo\taway"), admin("who").out().lines().toList());
        assertEquals(
                "{\"players\":[{\"name\":\"Ada\",\"away\":false},{\"name\":\"Bo\",\"away\":true}]}",
                admin("who", "--json").out().strip());
    }

    @Test
    void orderThatNoServerTakesIsWithdrawn() throws Exception {
        assertFails(
                1, "No server is running on the " + database, CommandRun.of("admin", "kick", "Ada", "--data", data));

        assertEquals(List.of(), database.orders().take());
    }

    @Test
    void bansAreAddedListedAndLifted() throws Exception {
        serve("Mallory");
        InetAddress home = InetAddress.getLoopbackAddress();

        admin("ban", "Mallory", "--for", "12h");
        admin("ban", "--address", "2001:db8::7", "--reason", "spam");

        assertEquals(
                List.of(AdminOrder.OrderKind.BAN, AdminOrder.OrderKind.BAN),
                ordersTaken.stream().map(AdminOrder::kind).toList());
        assertTrue(database.bans()
                .find("mallory", home, Instant.now().plus(Duration.ofHours(11)))
                .isPresent());
        assertFalse(database.bans()
                .find("mallory", home, Instant.now().plus(Duration.ofHours(13)))
                .isPresent());
        admin("unban", "MALLORY");
        assertEquals(
                "{\"bans\":[{\"kind\":\"address\",\"target\":\"2001:db8::/64\",\"until\":null,\"reason\":\"spam\"}]}",
                admin("bans", "--json").out().strip());
        admin("unban", "--address", "2001:db8::/64");
        assertEquals("", admin("bans").out());
    }

    @Test
    void backupIsRestoredWhereAConfigFileSays() throws Exception {
        Path backup = folder.resolve("backup.db");
        Path config = Files.writeString(folder.resolve("server.json"), "{\"database\": \"jdbc:sqlite:moved/game.db\"}");
        admin("backup", backup);

        CommandRun restored = CommandRun.of("admin", "--config", config, "restore", backup);

        assertEquals(0, restored.exitCode(), restored.err());
        assertEquals(
                admin("accounts"),
                CommandRun.of("admin", "accounts", "--database", "jdbc:sqlite:" + folder.resolve("moved/game.db")));
        assertFails(1, "already has accounts", CommandRun.of("admin", "restore", backup, "--data", data));
    }

    @Test
    void mistypedFolderGetsNoDatabase() {
        Path typo = folder.resolve("dtaa");

        assertFails(1, "There is no database " + typo, CommandRun.of("admin", "ban", "Bo", "--data", typo));
        assertFails(
                1, "There is no file", CommandRun.of("admin", "restore", folder.resolve("absent.db"), "--data", typo));
        assertFails(2, "NINEGRID_PASSWORD", CommandRun.of("admin", "create", "Bo", "--data", typo));

        assertFalse(Files.exists(typo));
    }

    @Test
    void mistakeGetsASentenceAndItsExitCode() {
        """
        2 | create Bo hunter2                  | Give only the name
        2 | password Ada --password hunter2    | Give only the name
        2 | grant Ada king                     | MODERATOR
        1 | grant Bo admin                     | no account 'Bo'
        2 | ban                                | either a NAME or --address
        2 | ban Bo --address 192.0.2.1         | either a NAME or --address
        2 | ban --address 192.0.2.0/24         | not an IP address
        2 | ban Bo --for 30                    | 30m, 12h or 7d
        2 | ban Bo --for 9999999d              | 3650d
        1 | unban 192.0.2.1                    | put --address before it
        """.lines().map(line -> line.split(" *\\| ", 3)).forEach(row -> assertFails(
                Integer.parseInt(row[0]),
                row[2],
                CommandRun.of(Stream.concat(Stream.of("admin", "--data", data), Stream.of(row[1].split(" ")))
                        .toArray())));
    }

    /** Plays a server that gives every order the same answer. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void serve(String answer) {
        server.scheduleWithFixedDelay(
                () -> {
                    try {
                        for (AdminOrder order : database.orders().take()) {
                            ordersTaken.add(order);
                            database.orders().answer(order.id(), answer);
                        }
                    } catch (StoreException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                0,
                10,
                TimeUnit.MILLISECONDS);
    }

    private CommandRun admin(Object... arguments) {
        CommandRun run =
                CommandRun.of(Stream.of(List.<Object>of("admin"), List.of(arguments), List.<Object>of("--data", data))
                        .flatMap(List::stream)
                        .toArray());
        assertEquals(0, run.exitCode(), run.err());
        return run;
    }

    private static void assertFails(int exitCode, String expected, CommandRun run) {
        assertEquals(exitCode, run.exitCode(), run.err());
        assertTrue(run.err().contains(expected), run.err());
        assertFalse(run.err().contains("Exception") || run.err().contains("hunter2"), run.err());
    }
}
