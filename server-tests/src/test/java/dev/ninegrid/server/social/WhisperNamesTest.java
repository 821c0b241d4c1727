package dev.ninegrid.server.social;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.FakeChatHost;
import dev.ninegrid.server.testing.Scenario;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Where the name ends in a whisper that has no quotes. */
class WhisperNamesTest {
    private final FakeChatHost station = new FakeChatHost();
    private final Database eastData = Scenario.newDatabase();
    private final Database westData = Scenario.newDatabase();
    private final Scenario east = Scenario.sharing(station, FakeChatHost.setupOf("east"), eastData);
    private final Scenario west = Scenario.sharing(station, FakeChatHost.setupOf("west"), westData);
    private final ChatPlayer ada = ChatPlayer.guest(east, "Ada");

    @AfterEach
    void closeDatabases() {
        eastData.close();
        westData.close();
    }

    @Test
    void nameOfSeveralWordsNeedsNoQuotes() {
        ChatPlayer finch = ChatPlayer.guest(east, "Sunny Finch");
        ChatPlayer wren = ChatPlayer.guest(west, "Sunny Wren 2");

        ada.type("/w sunny finch hi there");
        ada.type("/w Sunny Wren 2@west meet at [place:3,4]");
        ada.isRefused("/w Sunny Finch", "The message is empty");

        finch.heard("whisper Ada: hi there");
        wren.heard("whisper Ada@east: meet at [3, 4]");
        assertEquals("Sunny Wren 2@west", ada.lastLine().to());
    }

    @Test
    void whisperWaitsForAnAbsentAccountOfSeveralWords() throws Exception {
        createAccount("Sunny Finch");

        assertTrue(ada.type("/w Sunny Finch hi").startsWith("Sunny Finch is away"));

        ChatPlayer.owner(east, "Sunny Finch").heard("~whisper Ada: hi");
    }

    @Test
    void lineForAnAbsentAccountNeverGoesToItsFirstWord() throws Exception {
        createAccount("Sunny Finch");
        ChatPlayer sunny = ChatPlayer.guest(east, "Sunny");

        ada.isRefused("/w Sunny Finch a secret", "'Sunny' or for 'Sunny Finch'");
        ada.type("/w \"Sunny\" Finch is away");

        sunny.heard("whisper Ada: Finch is away");
    }

    @Test
    void lineForAnAbsentAccountNeverGoesToALongerName() throws Exception {
        createAccount("Sunny");
        ChatPlayer impostor = ChatPlayer.guest(east, "Sunny the");

        ada.isRefused("/w Sunny the key is under the mat", "in quotes");

        impostor.heard();
    }

    @Test
    void lineForAGuestWhoHasJustLeftNeverGoesToItsFirstWord() {
        ChatPlayer sunny = ChatPlayer.guest(east, "Sunny");
        ChatPlayer.guest(east, "Sunny Finch").logOut();

        ada.isRefused("/w Sunny Finch a secret", "in quotes");

        sunny.heard();
    }

    @Test
    void ownNameIsNoRivalToALongerOne() {
        ChatPlayer lee = ChatPlayer.guest(east, "Ada Lee");

        ada.type("/w Ada Lee hi");

        lee.heard("whisper Ada: hi");
    }

    /** It has never been on, so only the game server knows it. */
    private void createAccount(String name) throws Exception {
        eastData.accounts().create(name, null, null);
    }
}
