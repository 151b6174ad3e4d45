<h1>Mori Skills</h1>
