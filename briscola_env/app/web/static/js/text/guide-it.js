export default {
  title: "Guida",
  rules: {
    title: "Come si gioca",
    steps: [
      ["Le carte.", "Ognuno ne riceve tre. La successiva si scopre e va sotto il mazzo: il suo seme è la briscola."],
      ["La presa.", "Apre chi siede a destra del mazziere e si prosegue in senso antiorario. Ognuno gioca una carta, quella che vuole."],
      ["La pesca.", "Chi prende pesca per primo e apre la presa seguente. La carta scoperta si pesca per ultima."],
      ["Il conto.", "Finite le carte, ogni parte conta ciò che ha preso. Il mazzo vale 120 punti: con 61 si vince la mano."],
      ["La partita.", "Vince chi arriva per primo a una, due o tre mani. Dopo ogni mano il mazzo passa a destra."],
    ],
  },
  cards: {
    title: "Il valore delle carte",
    text: "Dalla più forte alla più debole, con i loro punti. Assi e tre sono i carichi; le carte che non valgono nulla sono i lisci.",
  },
  tricks: {
    title: "Chi prende",
    text: "La briscola più alta; se non ce ne sono, la carta più alta del seme di apertura. In queste prese ha aperto la carta a sinistra.",
    captions: [
      "Nello stesso seme vince la carta più forte: il tre batte il re e prende 14 punti.",
      "Un altro seme, se non è briscola, non vince mai: il quattro prende l’asso e i suoi 11 punti.",
      "Qualsiasi briscola batte gli altri semi: anche il due prende un asso.",
    ],
  },
  tips: {
    title: "Consigli",
    items: [
      ["Prendi assi e tre con le briscoline.", "Un due di briscola che cattura 11 punti ha fatto tutto ciò che poteva."],
      ["Non sprecare briscole alte su prese vuote.", "Lasciale andare: chi prende deve aprire, e tu giochi per ultimo."],
      ["Carica quando la presa del compagno è sicura.", "Se è difficile che qualcuno dopo di te lo superi, aggiungi un asso o un tre."],
      ["Tieni a mente le carte alte.", "Ricorda quali carichi e quali briscole sono usciti. In due, a mazzo finito, l’avversario ha proprio le carte che non hai visto: il finale si può contare con esattezza."],
    ],
  },
  answers: {
    title: "Risposte rapide",
    items: [
      ["Che cosa vuol dire «briscola»?", "È il nome del gioco, del seme che comanda e di ogni carta di quel seme. L’origine della parola è incerta."],
      ["Devo rispondere al seme?", "No. Puoi giocare sempre qualsiasi carta, anche a mazzo finito, e non devi mai tagliare per forza."],
      ["Chi pesca per primo?", "Chi ha fatto la presa, poi gli altri nell’ordine di gioco."],
      ["Che succede sul 60–60?", "La mano è pari e non vale per nessuno. Si rimescola e si rigioca con il mazziere successivo."],
      ["Come si gioca in quattro?", "I compagni siedono uno di fronte all’altro e sommano i punti, ma non si mostrano le carte. Una mano ha dieci prese. Se lo scegli per la partita, a mazzo finito i compagni si mostrano le ultime tre."],
      ["Posso fare i segni al compagno?", "A molti tavoli i compagni si dicono le carte con occhiolini e smorfie. Qui non ci sono segni, né per te né per il computer: parlano solo le carte."],
      ["Si può giocare con le carte francesi?", "Sì: togli gli otto, i nove, i dieci e i jolly. Il jack è il fante, la donna il cavallo e il re resta il re. I quadri sono i denari, i cuori le coppe, i fiori i bastoni e le picche le spade."],
      ["Che cos’è lo scambio della briscola?", "Un’opzione della nuova partita. Prima di aprire, finché restano carte coperte, puoi scambiare il due di briscola con la carta scoperta, oppure il sette di briscola con una carta scoperta che valga punti."],
      ["Quando una partita è «con aiuti»?", "Quando chiedi un consiglio, annulli una mossa o guardi le carte rimaste nel tuo turno. Si può annullare finché nessuno ha pescato: fallo mentre la presa è in tavola."],
      ["Che cos’è la Brisca?", "Lo stesso gioco in Spagna, dove la briscola si chiama triunfo e la presa baza. Scegli i semi spagnoli nelle Impostazioni: il 10 è il fante, l’11 il cavallo e il 12 il re."],
    ],
  },
};
